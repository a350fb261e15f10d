// The built-in English model: the `fast` recipe, taught by people's labels and ratings, the teachers and generated text.
import { argmax } from "../../../src/math/probability.ts";
import { Random } from "../../../src/math/random.ts";
import { family } from "../../../src/models/families/neural/fast/family.ts";
import type { FastState } from "../../../src/models/families/neural/fast/layout.ts";
import { FastNetwork } from "../../../src/models/families/neural/fast/network.ts";
import { trainFast } from "../../../src/models/families/neural/fast/train.ts";
import { languageOf } from "../../../src/text/language.ts";
import { calibrated, calibrationRows, fitCalibration } from "../calibration.ts";
import { type Corpus, type Example, UNLABELLED } from "../corpus.ts";
import type { EverydayRow } from "../everyday.ts";
import {
  balanced,
  draw,
  probabilitiesOf,
  type SoftExample,
  softTargets,
  sourceAndLabel,
  targetOf,
  textInputs,
  trustIn,
} from "../examples.ts";
import { generatedExamples } from "../generated/generate.ts";
import { contrastExamples, lexiconExamples, paddedExamples } from "../generated/widened.ts";
import { logProgress } from "../steps.ts";
import { unreported } from "../taught-texts.ts";
import type { Teacher } from "../teaching.ts";
import { englishVectors, englishWords } from "./words.ts";

const WORDS = 38_000;
const SETTINGS = { embeddingSize: 16, hiddenUnits: 224, maxWords: 43_000, epochs: 5, batchSize: 160, dropout: 0.15 };
/** The weight of a row by its source; 1 unless listed. */
const WEIGHTS: Record<string, number> = {
  "tweeteval-sentiment": 2,
  dynasent: 2.5,
  cebab: 1.6,
  "en/zomato": 1.4,
  "counterfactual-imdb": 2,
  "tweet-sentiment-extraction": 0.5,
  goemotions: 0.5,
  sentiment140: 0.7,
  generated: 0.5,
  "en/steam": 0.5,
  "en/fin-tweets": 0.7,
  "en/sentfin": 0.7,
};
/** Rated reviews that no teacher read. */
const RATED = { longest: 300, perClass: 2500, weight: 0.6 };
const SHORT_FOREIGN = 30;
/** The best mean macro-recall over the four validation sets that have neutral rows. */
const NEUTRAL_SHIFT = 0.1;
const CLEAR = 0.9;
const REVIEW_SOURCES = ["cebab", "counterfactual-imdb", "amazon-apps", "amazon-fine-food", "en/zomato"];

export interface EnglishSources {
  corpus: Corpus;
  everyday: EverydayRow[];
  englishAliases: Map<string, string>;
  taught: Example[];
  /** The teachers' logits by text: for `taught`, and as a second opinion on some labelled rows. */
  logits: Map<string, Float32Array>;
}

function englishExamples({ corpus, everyday, taught, logits }: EnglishSources): SoftExample[] {
  const weighted = (rows: Example[], examples: SoftExample[]) =>
    examples.map((example, row) => ({ ...example, weight: example.weight * (WEIGHTS[rows[row].source] ?? 1) }));
  const clear = taught.flatMap(({ text, source }) => {
    const opinion = probabilitiesOf(logits.get(text) as Float32Array);
    const isClear = REVIEW_SOURCES.includes(source) && Math.max(...opinion) > CLEAR && !/[.!?] /.test(text);
    return isClear ? { text, source, label: argmax(opinion) } : [];
  });
  const labelled = unreported(
    everyday.filter(({ label, text }) => label !== UNLABELLED && !logits.has(text)),
    corpus,
  );
  const english = labelled.filter(({ language }) => language === "en");
  const given = [
    ...corpus.training,
    ...english.filter(({ threeClass }) => threeClass),
    ...generatedExamples(),
    ...lexiconExamples(),
    ...contrastExamples(clear),
    ...paddedExamples(clear),
  ];
  const reviews = english.filter(({ threeClass, text }) => !threeClass && text.length <= RATED.longest);
  const rated = draw(reviews, sourceAndLabel, () => RATED.perClass);
  // "Toll" and "Nickel" pass for English, and must not come out neutral for it.
  const borrowed = everyday.filter(
    ({ language, label, text }) =>
      language !== "en" && label % 2 === 0 && text.length <= SHORT_FOREIGN && languageOf(text) === "en",
  );
  const opinions = taught.map((row) => ({
    text: row.text,
    target: targetOf(row.label, logits.get(row.text), trustIn(row)),
    weight: 1,
  }));
  return [
    ...weighted(given, balanced(given, 1, logits)),
    ...weighted(rated, balanced(rated, RATED.weight)),
    ...weighted(taught, opinions),
    ...borrowed.map(({ text, label }) => ({ text, target: targetOf(label), weight: RATED.weight })),
  ];
}

export async function trainEnglish(sources: EnglishSources, teacher: Teacher): Promise<FastState> {
  const examples = englishExamples(sources);
  // People often leave the apostrophe out.
  const random = new Random(1);
  const texts = examples.map(({ text }) => (random.uniform() < 0.1 ? text.replace(/n['’]t\b/g, "nt") : text));
  const { words, aliases } = englishWords(texts, sources.englishAliases, WORDS);
  const { state } = await trainFast(
    { inputs: textInputs(texts), targets: softTargets(examples) },
    { ...family.settings.parse(SETTINGS), minCount: Infinity },
    { seed: 1, threads: 1, onProgress: logProgress("English") },
    { aliases, vectors: await englishVectors(teacher, words) },
  );
  const validation = calibrationRows(sources.corpus);
  const calibration = fitCalibration(validation, new FastNetwork(state).logitsOf(validation.map(({ text }) => text)));
  calibration.shifts[1] += NEUTRAL_SHIFT;
  return { ...state, ...calibrated(state.head, state.bias, calibration) };
}
