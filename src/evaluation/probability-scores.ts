import { type Curve, rankingCurve } from "./curves.ts";
import type { Truth } from "./outcomes.ts";

export interface CalibrationBin {
  /** The mean probability that the model stated, and how often it was then right. */
  stated: number;
  observed: number;
  count: number;
}

export interface ProbabilityScores {
  logLoss: number;
  /** Between the probabilities and the 0 or 1 of the truth, over every class. */
  rmse: number;
  /** Means over the classes that have a curve. */
  rocAuc?: number;
  averagePrecision?: number;
  /** Each class against the rest. A class that is in every row or in none has no curve. */
  curves: (Curve & { name: string })[];
  /** Of the most likely class, or of every label for multi-label data. Empty bins are left out. */
  calibration: CalibrationBin[];
  /** The gap between stated and observed, averaged over the bins by their counts. */
  expectedCalibrationError: number;
}

const BINS = 10;
const SMALLEST_PROBABILITY = 2 ** -23;

const surprise = (probability: number) => -Math.log(Math.max(probability, SMALLEST_PROBABILITY));
const mean = (values: number[]) => (values.length ? values.reduce((a, b) => a + b) / values.length : undefined);

/** An unscored row (a label below 0) counts as a probability of 0 for every class, and stays out of calibration. */
export function scoreProbabilities(truth: Truth, labels: Int32Array, probabilities: Float32Array): ProbabilityScores {
  const { classes, multiLabel, values } = truth;
  const [rows, width] = [labels.length, classes.length];
  const bins = Array.from({ length: BINS }, () => ({ stated: 0, observed: 0, count: 0 }));
  let [loss, squares] = [0, 0];
  const curves = classes.flatMap((name, label) => {
    // Rows in the class fill this from the front, the others from the back.
    const scores = new Float32Array(rows);
    let [members, firstOther] = [0, rows];
    for (let row = 0; row < rows; row++) {
      const stated = labels[row] < 0 ? 0 : probabilities[row * width + label];
      const applies = multiLabel && values ? values[row * width + label] >= 0.5 : truth.labels[row] === label;
      scores[applies ? members++ : --firstOther] = stated;
      squares += (stated - Number(applies)) ** 2;
      if (applies || multiLabel) loss += surprise(applies ? stated : 1 - stated);
      if (multiLabel ? labels[row] < 0 : labels[row] !== label) continue;
      const bin = bins[Math.max(0, Math.min(BINS, Math.ceil(stated * BINS)) - 1)];
      bin.stated += stated;
      bin.observed += Number(applies);
      bin.count++;
    }
    const curve = rankingCurve(scores.subarray(0, members), scores.subarray(members));
    return curve ? [{ name, ...curve }] : [];
  });
  const filled = bins.filter(({ count }) => count > 0);
  const binned = filled.reduce((sum, { count }) => sum + count, 0);
  return {
    logLoss: loss / (multiLabel ? rows * width : rows),
    rmse: Math.sqrt(squares / (rows * width)),
    rocAuc: mean(curves.map((curve) => curve.rocAuc)),
    averagePrecision: mean(curves.map((curve) => curve.averagePrecision)),
    curves,
    calibration: filled.map(({ stated, observed, count }) => ({
      stated: stated / count,
      observed: observed / count,
      count,
    })),
    expectedCalibrationError: filled.reduce((sum, bin) => sum + Math.abs(bin.stated - bin.observed) / binned, 0),
  };
}
