// The built-in sentiment model: the `fast` recipe, taught by people's labels, the teacher and generated text.
import { encodeModelFile } from "../../src/base/model-file.ts";
import { packageFile } from "../../src/base/package.ts";
import { POLARITIES } from "../../src/base/polarity.ts";
import { writeWhole } from "../../src/base/whole-file.ts";
import { argmax } from "../../src/math/probability.ts";
import { Random } from "../../src/math/random.ts";
import type { ModelInfo } from "../../src/models/contract.ts";
import { fitSharpness } from "../../src/models/families/fitting/calibration.ts";
import { family } from "../../src/models/families/neural/fast/family.ts";
import type { FastState } from "../../src/models/families/neural/fast/layout.ts";
import { FastNetwork } from "../../src/models/families/neural/fast/network.ts";
import { trainFast } from "../../src/models/families/neural/fast/train.ts";
import type { WordKnowledge } from "../../src/models/families/neural/fast/word-table.ts";
import type { Corpus, Example } from "./corpus.ts";
import { balancingWeights, polarityExamples } from "./examples.ts";
import { contrastExamples, lexiconExamples, paddedExamples } from "./generated/widened.ts";
import { logProgress } from "./steps.ts";

const WIDTH = POLARITIES.length;
const CLEAR = 0.9;

const STUDENT = {
  settings: {
    channels: 32,
    hiddenUnits: 144,
    maxWords: 40_000,
    minCount: 3,
    epochs: 4,
    batchSize: 128,
    learningRate: 0.004,
    dropout: 0.08,
  },
  /** The weight of a row by its source, and how often it is seen in an epoch; 1 unless listed. */
  weights: {
    "tweeteval-sentiment": 1.5,
    "counterfactual-imdb": 2,
    "tweet-sentiment-extraction": 0.5,
    goemotions: 0.5,
    sentiment140: 0.7,
    generated: 0.5,
  } as Record<string, number>,
  repeats: { "tweeteval-sentiment": 2, dynasent: 3 } as Record<string, number>,
  /** People disagree about a share of labels, so none is taken as certain. */
  smoothing: 0.06,
  secondOpinion: 0.5,
};

const INFO: ModelInfo = {
  name: "sentiment",
  classes: [...POLARITIES],
  output: "probabilities",
  languages: ["en"],
  card: {
    description:
      "Tonemill's built-in model for English posts and reviews: a small convolution, distilled from a fine-tuned MiniLM.",
    data: [
      "TweetEval (SemEval-2017 task 4; CC BY 3.0)",
      "Tweet Sentiment Extraction, GoEmotions, DynaSent, CEBaB and Poem Sentiment (CC BY 4.0)",
      "Counterfactually augmented IMDb reviews (Apache-2.0)",
      "SemEval-2014 task 4 (no terms stated)",
      "Texts of COVIDSenti, Sentiment140 and Amazon reviews, model-labelled",
      "Generated sentences, model-labelled",
    ],
    limits: ["Sentiment is not stance, and it is not a diagnosis.", "It mostly misses sarcasm."],
  },
};

/** A two-class set has no neutral rows, so it says nothing about how sure the model should be. */
function calibrated(state: FastState, validation: Example[]): FastState {
  const rows = validation.filter(({ source }) => source !== "counterfactual-imdb" && source !== "amazon-fine-food");
  const { inputs, targets } = polarityExamples(rows);
  const fold = { weights: new Float32Array(rows.length), heldOut: Int32Array.from(rows.keys()) };
  const sharpness = fitSharpness(targets, [fold], [new FastNetwork(state).logitsOf(inputs.texts)]);
  return {
    ...state,
    head: state.head.map((weight) => weight * sharpness),
    bias: state.bias.map((weight) => weight * sharpness),
  };
}

/** A person's label, smoothed, and mixed with the teacher's opinion where there is one. */
function targetOf(label: number, opinion: Float32Array | undefined, student: typeof STUDENT): number[] {
  const share = opinion ? student.secondOpinion : student.smoothing;
  return POLARITIES.map((_, at) => (1 - share) * Number(at === label) + share * (opinion?.[at] ?? 1 / WIDTH));
}

/** `taught` holds the teacher's probabilities, by text. */
export async function trainSentiment(
  corpus: Corpus,
  generated: Example[],
  taught: Map<string, Float32Array>,
  knowledge: WordKnowledge,
  student = STUDENT,
) {
  const unlabelled = corpus.unlabelled.map(({ text, source }) => {
    const target = [...(taught.get(text) ?? [])];
    return { text, source, label: argmax(target), target, weight: student.weights[source] ?? 1 };
  });
  const clearSentences = unlabelled.filter(
    ({ source, target, label }) => source === "sentences" && target[label] > CLEAR,
  );
  const given = [
    ...corpus.training,
    ...generated,
    ...lexiconExamples(),
    ...contrastExamples(clearSentences),
    ...paddedExamples(clearSentences),
  ];
  const balance = balancingWeights(given);
  const labelled = given.flatMap((row, at) => {
    const target = targetOf(row.label, taught.get(row.text), student);
    return Array(student.repeats[row.source] ?? 1).fill({
      ...row,
      target,
      weight: balance[at] * (student.weights[row.source] ?? 1),
    });
  });
  const rows: typeof unlabelled = [...labelled, ...unlabelled];
  const values = Float32Array.from(rows.flatMap(({ target }) => target));
  const weights = Float32Array.from(rows, ({ weight }) => weight);

  // People often leave the apostrophe out.
  const random = new Random(1);
  const typed = rows.map((row) =>
    random.uniform() < 0.1 ? { ...row, text: row.text.replace(/n['’]t\b/g, "nt") } : row,
  );
  const options = { seed: 1, threads: 1, onProgress: logProgress("student") };
  const { state } = await trainFast(
    polarityExamples(typed, { values, weights }),
    family.settings.parse(student.settings),
    options,
    knowledge,
  );
  return { info: INFO, state: calibrated(state, corpus.validation) };
}

export async function buildSentimentModel(...inputs: Parameters<typeof trainSentiment>): Promise<void> {
  await writeWhole(packageFile("assets/sentiment.tm"), encodeModelFile(await trainSentiment(...inputs)));
}
