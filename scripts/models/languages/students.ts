// The other languages' models. One network learns them all, with English beside them, since the teacher's word vectors
// share one space. Each language then goes on alone for a little, and is folded into a file of its own.
import { type ReadText, readTexts, windowRows } from "../../../src/models/families/neural/fast/batches.ts";
import type { FastState } from "../../../src/models/families/neural/fast/layout.ts";
import { RESERVED_ROWS } from "../../../src/models/families/neural/fast/reader.ts";
import { foldedState, trainWeights } from "../../../src/models/families/neural/fast/train.ts";
import {
  buildWordTable,
  type WordKnowledge,
  type WordRows,
} from "../../../src/models/families/neural/fast/word-table.ts";
import type { Weights } from "../../../src/tensor/weights.ts";
import { calibrated, FOREIGN_CALIBRATION } from "../calibration.ts";
import { softTargets } from "../examples.ts";
import { keptStep, logProgress } from "../steps.ts";
import type { LanguageExample } from "./examples.ts";
import { hasOpinionWords } from "./opinion-words.ts";

const SIZES = { channels: 32, embeddingSize: 16, hiddenUnits: 128, dropout: 0.08, learnsWords: true };
const TOGETHER = { ...SIZES, epochs: 3, batchSize: 192, learningRate: 0.004 };
const ALONE = { ...SIZES, epochs: 2, batchSize: 96, learningRate: 0.0015 };
/** For languages with little text of their own: a network that knows a word only by its vector carries most over. */
const BY_VECTORS = { ...TOGETHER, hiddenUnits: 256, dropout: 0.15, epochs: 5, learnsWords: false };
/** Only the words with a vector get a row, and the pieces that they share. */
const ROWS_PER_WORD = 1.137;

const onProgress = logProgress("languages");

export interface Language {
  code: string;
  examples: LanguageExample[];
  knowledge: WordKnowledge;
}

interface Lesson {
  table: WordRows;
  rows: (LanguageExample & ReadText)[];
}

async function train({ table, rows }: Lesson, settings: typeof ALONE, weights: Weights = {}): Promise<Weights> {
  const windows = windowRows(rows, table, { hideWords: true });
  const feed: typeof windows.feed = (batch) => {
    const feeds = windows.feed(batch);
    if (!settings.learnsWords) (feeds.trained.data as Float32Array).fill(0);
    return feeds;
  };
  const training = { rows: { ...windows, feed }, targets: softTargets(rows) };
  return (await trainWeights(table, { training }, settings, { seed: 1, weights, onProgress })).weights;
}

function lessonOf({ examples, knowledge }: Language) {
  const texts = examples.map(({ text }) => text);
  const maxWords = Math.ceil(ROWS_PER_WORD * (knowledge.vectors?.size ?? 0));
  const table = buildWordTable(texts, { maxWords, minCount: Infinity }, knowledge);
  const read = readTexts(texts, table);
  return { table, rows: examples.map((example, at) => ({ ...example, ...read[at] })) };
}

/** One table after another, each from its row in `firsts`. All languages share the reserved rows. */
function joined(lessons: Lesson[]): Lesson & { firsts: number[] } {
  const counts = lessons.flatMap(({ table }) => table.counts);
  const { vectorSize } = lessons[0].table;
  const table = {
    counts,
    vectorSize,
    standIns: new Int32Array(counts.length),
    vectors: new Float32Array(counts.length * vectorSize),
  };
  const firsts = [0];
  const rows = lessons.flatMap((own, at) => {
    const first = firsts[at];
    firsts.push(first + own.table.counts.length);
    const jointRow = (row: number) => (row < RESERVED_ROWS.length ? row : first + row);
    table.vectors.set(own.table.vectors, first * vectorSize);
    table.standIns.set(own.table.standIns.map(jointRow), first);
    return own.rows.map((example) => ({ ...example, rows: example.rows.map(jointRow) }));
  });
  return { table, rows, firsts };
}

/** The first of `languages` is English, which only lends its labels. */
export async function trainLanguages(languages: Language[]): Promise<Record<string, FastState>> {
  const lessons = languages.map(lessonOf);
  const all = joined(lessons);
  const together = await keptStep("languages-together", () => train(all, TOGETHER));
  const byVectors = await keptStep("languages-by-vectors", () =>
    train({ ...all, rows: all.rows.filter(({ isWord }) => !isWord) }, BY_VECTORS),
  );

  async function stateOf(at: number): Promise<FastState> {
    const { table } = lessons[at];
    const { embeddings, ...layers } = together;
    const own = embeddings.slice(all.firsts[at] * SIZES.embeddingSize, all.firsts[at + 1] * SIZES.embeddingSize);
    if (hasOpinionWords(languages[at].code))
      return foldedState(table, BY_VECTORS, { ...byVectors, embeddings: own.fill(0) });
    own.set(embeddings.subarray(0, RESERVED_ROWS.length * SIZES.embeddingSize));
    return foldedState(table, ALONE, await train(lessons[at], ALONE, { ...structuredClone(layers), embeddings: own }));
  }

  const states: Record<string, FastState> = {};
  for (let at = 1; at < languages.length; at++) {
    const state = await stateOf(at);
    states[languages[at].code] = { ...state, ...calibrated(state.head, state.bias, FOREIGN_CALIBRATION.student) };
  }
  return states;
}
