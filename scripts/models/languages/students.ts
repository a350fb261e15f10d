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
import { type SoftExample, softTargets } from "../examples.ts";
import { keptStep, logProgress } from "../steps.ts";

const SIZES = { channels: 32, embeddingSize: 16, hiddenUnits: 128, dropout: 0.08 };
const TOGETHER = { ...SIZES, epochs: 3, batchSize: 192, learningRate: 0.004 };
const ALONE = { ...SIZES, epochs: 2, batchSize: 96, learningRate: 0.0015 };
/** Only the words with a vector get a row, and the pieces that they share. */
const ROWS_PER_WORD = 1.137;

const onProgress = logProgress("languages");

export interface Language {
  code: string;
  examples: SoftExample[];
  knowledge: WordKnowledge;
}

function train(table: WordRows, read: ReadText[], examples: SoftExample[], settings: typeof ALONE, weights: Weights) {
  const training = { rows: windowRows(read, table, { hideWords: true }), targets: softTargets(examples) };
  return trainWeights(table, { training }, settings, { seed: 1, weights, onProgress });
}

/** The first of `languages` is English, which only lends its labels. */
export async function trainLanguages(languages: Language[]): Promise<Record<string, FastState>> {
  let rowCount = 0;
  const parts = languages.map(({ code, examples, knowledge }) => {
    const texts = examples.map(({ text }) => text);
    const maxWords = Math.ceil(ROWS_PER_WORD * (knowledge.vectors?.size ?? 0));
    const table = buildWordTable(texts, { maxWords, minCount: Infinity }, knowledge);
    const first = rowCount;
    rowCount += table.counts.length;
    // All languages share the reserved rows.
    const jointRow = (row: number) => (row < RESERVED_ROWS.length ? row : first + row);
    return { code, examples, table, first, jointRow, read: readTexts(texts, table) };
  });
  const together = await keptStep("languages-together", async () => {
    const { vectorSize } = parts[0].table;
    const vectors = new Float32Array(rowCount * vectorSize);
    for (const { table, first } of parts) vectors.set(table.vectors, first * vectorSize);
    const counts = parts.flatMap(({ table }) => table.counts);
    const standIns = Int32Array.from(parts.flatMap(({ table, jointRow }) => [...table.standIns.map(jointRow)]));
    const read = parts.flatMap((part) =>
      part.read.map(({ rows, scopes }) => ({ rows: rows.map(part.jointRow), scopes })),
    );
    const examples = parts.flatMap((part) => part.examples);
    return (await train({ counts, standIns, vectors, vectorSize }, read, examples, TOGETHER, {})).weights;
  });

  const { embeddings, ...layers } = together;
  const states: Record<string, FastState> = {};
  for (const { code, examples, table, first, read } of parts.slice(1)) {
    const own = embeddings.slice(first * SIZES.embeddingSize, (first + table.counts.length) * SIZES.embeddingSize);
    own.set(embeddings.subarray(0, RESERVED_ROWS.length * SIZES.embeddingSize));
    const { weights } = await train(table, read, examples, ALONE, { ...structuredClone(layers), embeddings: own });
    const state = await foldedState(table, SIZES, weights);
    states[code] = { ...state, ...calibrated(state.head, state.bias, FOREIGN_CALIBRATION.student) };
  }
  return states;
}
