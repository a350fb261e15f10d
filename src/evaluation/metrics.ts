import { InputError } from "../base/errors.ts";
import { bootstrap, clusterCount, type Interval } from "./bootstrap.ts";
import { type LabelScores, scoreOutcomes } from "./label-scores.ts";
import { countOutcomes, type Guesses, type Outcomes, type Truth } from "./outcomes.ts";
import { type ProbabilityScores, scoreProbabilities } from "./probability-scores.ts";

/** Plain JSON. Lists by class follow `classes`. */
export interface Metrics extends LabelScores {
  classes: string[];
  multiLabel: boolean;
  rows: number;
  /** Rows that the model left unscored. They count as wrong. */
  unscored: number;
  /** 95% bootstrap intervals, in which copies of a text count once. */
  intervals: Record<"accuracy" | "macroPrecision" | "macroRecall" | "macroF1" | "weightedF1", Interval>;
  /** What always giving these rows' commonest answer would score. */
  baseline: { answer: string[]; accuracy: number; macroRecall: number; macroF1: number };
  /** `confusion[true][guessed]`, without the unscored rows. Absent for multi-label data, as is `rmse`. */
  confusion?: number[][];
  /** Between class positions, so it suits two classes or ordered ones. An unscored row is as far off as can be. */
  rmse?: number;
  /** Absent when the model gives no probabilities. */
  probabilities?: ProbabilityScores;
}

function majorityBaseline({ kinds, counts }: Outcomes, classes: string[]): Metrics["baseline"] {
  const rowsWith = new Map<string, number>();
  let [answer, most] = [kinds[0].truth, 0];
  kinds.forEach(({ truth }, kind) => {
    const rows = (rowsWith.get(truth.join()) ?? 0) + counts[kind];
    rowsWith.set(truth.join(), rows);
    if (rows > most) [answer, most] = [truth, rows];
  });
  const always = kinds.map(({ truth }) => ({ truth, guesses: [answer] }));
  const { accuracy, macro } = scoreOutcomes({ kinds: always, counts }, classes.length);
  return { answer: answer.map((label) => classes[label]), accuracy, macroRecall: macro.recall, macroF1: macro.f1 };
}

/**
 * Resampling rows that are all right gives no spread, which would pass for certainty. Every interval then reaches
 * down to the exact binomial bound instead.
 */
function withDoubt(intervals: Metrics["intervals"], texts: number): Metrics["intervals"] {
  if (intervals.accuracy.low < 1) return intervals;
  for (const interval of Object.values(intervals)) interval.low *= 0.025 ** (1 / texts);
  return intervals;
}

function confusionAndRmse({ kinds, counts }: Outcomes, classCount: number, rows: number) {
  const confusion = Array.from({ length: classCount }, () => new Array<number>(classCount).fill(0));
  let squares = 0;
  kinds.forEach(({ truth: [label], guesses: [guess] }, kind) => {
    if (guess) confusion[label][guess[0]] += counts[kind];
    squares += counts[kind] * (guess ? guess[0] - label : Math.max(label, classCount - 1 - label)) ** 2;
  });
  return { confusion, rmse: Math.sqrt(squares / rows) };
}

/**
 * Every metric of a model's guesses, with intervals and the majority baseline.
 *
 * @example
 * const truth = { classes: ["no", "yes"], multiLabel: false, labels: Int32Array.of(0, 1, 1) };
 * measure(truth, { labels: Int32Array.of(0, 1, 0) }).accuracy; // 0.667
 */
export function measure(truth: Truth, guesses: Guesses, seed = 0): Metrics {
  const { classes, multiLabel } = truth;
  const rows = truth.labels.length;
  if (rows === 0) throw new InputError("There are no labelled rows to measure on. Add rows, or hold more of them out.");
  const outcomes = countOutcomes(truth, [guesses]);
  const headlines = (resample: Outcomes) => {
    const { accuracy, macro, weighted } = scoreOutcomes(resample, classes.length);
    const { precision: macroPrecision, recall: macroRecall, f1: macroF1 } = macro;
    return { accuracy, macroPrecision, macroRecall, macroF1, weightedF1: weighted.f1 };
  };
  return {
    classes,
    multiLabel,
    rows,
    unscored: guesses.labels.filter((label) => label < 0).length,
    ...scoreOutcomes(outcomes, classes.length),
    intervals: withDoubt(bootstrap(outcomes, headlines, seed), clusterCount(outcomes)),
    baseline: majorityBaseline(outcomes, classes),
    ...(multiLabel ? {} : confusionAndRmse(outcomes, classes.length, rows)),
    probabilities: guesses.probabilities && scoreProbabilities(truth, guesses.labels, guesses.probabilities),
  };
}
