// Prediction-powered inference with power tuning (Angelopoulos, Duchi and Zrnic, 2023), for weighted, stratified samples.

import type { Interval } from "../findings/estimate-format.ts";
import { sum } from "../math/sum.ts";

/** With fewer labels than this, an interval would be false. */
export const LEAST_LABELS = 20;

const Z_95 = 1.959963984540054;
/** The normal interval needs this many labels, and this many on each side of the class. */
const AMPLE = { labels: 200, eachSide: 20 };

export interface Observation {
  /** 1 when the coders put the row in the class, else 0. */
  truth: number;
  /** The model's probability of the class. */
  prediction: number;
  /** How many rows it stands for. */
  weight: number;
  stratum: Stratum;
}

export interface Stratum {
  /** Its labelled rows, in this group and all others. */
  labelled: number;
}

/** The model's probabilities over all rows of the group, the labelled ones included. */
export interface Moments {
  n: number;
  sum: number;
  squares: number;
}

/**
 * The labels' share, moved by as much of the gap between the model's mean overall and on the sample as helps.
 * Without `all`, it is the labels' own.
 */
export function correctedShare(
  sample: Observation[],
  all: Moments = { n: sample.length, sum: 0, squares: 0 },
): Interval {
  const total = sum(sample.map(({ weight }) => weight));
  const mean = (value: (row: Observation) => number) => sum(sample.map((row) => row.weight * value(row))) / total;
  const truthMean = mean(({ truth }) => truth);
  const predictionMean = mean(({ prediction }) => prediction);
  const covariance = mean(({ truth, prediction }) => (truth - truthMean) * (prediction - predictionMean));

  const rest = {
    n: all.n - sample.length,
    sum: all.sum - sum(sample.map(({ prediction }) => prediction)),
    squares: all.squares - sum(sample.map(({ prediction }) => prediction ** 2)),
  };
  const spread = deviations(all) / (all.n - 1);
  const restShare = rest.n / all.n;
  const power = rest.n > 0 && spread > 1e-12 ? clamp((restShare * covariance) / spread) : 0;
  const gap = all.sum / all.n - predictionMean;
  const estimate = clamp(truthMean + (power ? (power / restShare) * gap : 0));

  const residualMean = truthMean - power * predictionMean;
  const influence = (row: Observation) => (row.weight * (row.truth - power * row.prediction - residualMean)) / total;
  const variance = designVariance(sample, influence) + (power ? (power ** 2 * deviations(rest)) / rest.n ** 2 : 0);

  const members = sum(sample.map(({ truth }) => truth));
  if (sample.length >= AMPLE.labels && Math.min(members, sample.length - members) >= AMPLE.eachSide && variance > 0) {
    const reach = Z_95 * Math.sqrt(variance);
    return { estimate, low: clamp(estimate - reach), high: clamp(estimate + reach) };
  }
  return wilson(estimate, effectiveSize(sample, truthMean, variance));
}

/** Makes the shares of exclusive classes add up to 1. The less sure a share is, the more it moves. Intervals stay. */
export function addingUp(shares: Interval[]): Interval[] {
  const excess = sum(shares.map(({ estimate }) => estimate)) - 1;
  // Weighing by the room on the side that it moves to keeps a share of 0 from going below it.
  const gives = shares.map(({ estimate, low, high }) => (excess > 0 ? estimate - low : high - estimate) ** 2);
  const moved = shares.map(({ estimate }, at) => clamp(estimate - (excess * gives[at]) / (sum(gives) || 1)));
  return shares.map(({ low, high }, at) => {
    const estimate = moved[at] / sum(moved);
    return { estimate, low: Math.min(low, estimate), high: Math.max(high, estimate) };
  });
}

const clamp = (share: number) => Math.min(1, Math.max(0, share));
const deviations = ({ n, sum, squares }: Moments) => Math.max(0, squares - sum ** 2 / n);

/** Rows of a stratum that lie outside the group have no influence, but count towards its size. */
function designVariance(sample: Observation[], influence: (row: Observation) => number): number {
  const strata = new Map<Stratum, Moments>();
  for (const row of sample) {
    const moments = strata.get(row.stratum) ?? { n: row.stratum.labelled, sum: 0, squares: 0 };
    moments.sum += influence(row);
    moments.squares += influence(row) ** 2;
    strata.set(row.stratum, moments);
  }
  return sum(
    [...strata.values()].map((moments) => {
      if (moments.n === 1 || strata.size === 1) return moments.squares;
      return (deviations(moments) * moments.n) / (moments.n - 1);
    }),
  );
}

/** The size of a plain random sample that would be as precise as these weights allow (Kish's formula). */
export function kishSize(sample: { weight: number }[]): number {
  const size = sum(sample.map(({ weight }) => weight)) ** 2 / (sum(sample.map(({ weight }) => weight ** 2)) || 1);
  // Equal weights must give the count itself, not a hair less.
  return Number(size.toFixed(6));
}

/** The number of plain labels that would give this variance. */
function effectiveSize(sample: Observation[], share: number, variance: number): number {
  const size = kishSize(sample);
  // No mistake in a few labels does not prove the model faultless, so a few labels' worth of error is assumed.
  const doubt = 2 / size;
  const relative = share > 0 && share < 1 ? (variance * size) / (share * (1 - share)) : 1;
  return size / (relative + doubt);
}

/** Wilson's interval, which stays honest near 0 and 1, where the normal one shrinks to nothing. */
function wilson(estimate: number, size: number): Interval {
  const pull = Z_95 ** 2 / size;
  const centre = (estimate + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * estimate * (1 - estimate) + pull ** 2 / 4) / (1 + pull);
  return { estimate, low: Math.min(estimate, clamp(centre - reach)), high: Math.max(estimate, clamp(centre + reach)) };
}
