// Each class's log-probability of a row, up to a constant per row. The score of an all-zero row is worked out once,
// so a row costs only its own entries.
import { multiplyDense, type SparseMatrix } from "../../../../math/sparse.ts";
import { logPriors, type Tallies } from "./tallies.ts";

export type ScoreRows = (matrix: SparseMatrix) => Float32Array;

export function multinomialScores({ classWeights, sums }: Tallies, smoothing: number): ScoreRows {
  const width = classWeights.length;
  const table = new Float32Array(sums.length);
  for (let label = 0; label < width; label++) {
    let total = 0;
    for (let at = label; at < sums.length; at += width) total += sums[at] + smoothing;
    const unseen = Math.log(smoothing / total);
    for (let at = label; at < sums.length; at += width) {
      table[at] = sums[at] === 0 ? unseen : Math.log((sums[at] + smoothing) / total);
    }
  }
  const priors = logPriors(classWeights);
  return (matrix) => multiplyDense(matrix, table, width, priors);
}

export function bernoulliScores({ classWeights, sums }: Tallies, smoothing: number): ScoreRows {
  const width = classWeights.length;
  const table = new Float32Array(sums.length);
  const allAbsent = logPriors(classWeights);
  for (let label = 0; label < width; label++) {
    const total = classWeights[label] + 2 * smoothing;
    const [unseenPresent, unseenAbsent] = [Math.log(smoothing / total), Math.log1p(-smoothing / total)];
    for (let at = label; at < sums.length; at += width) {
      const chance = (sums[at] + smoothing) / total;
      const absent = sums[at] === 0 ? unseenAbsent : Math.log1p(-chance);
      table[at] = (sums[at] === 0 ? unseenPresent : Math.log(chance)) - absent;
      allAbsent[label] += absent;
    }
  }
  const best = Math.max(...allAbsent);
  const bias = allAbsent.map((score) => score - best);
  return (matrix) => {
    const values = new Float32Array(matrix.values.length);
    for (let entry = 0; entry < values.length; entry++) if (matrix.values[entry] > 0) values[entry] = 1;
    return multiplyDense({ ...matrix, values }, table, width, bias);
  };
}

function largestVariance({ classWeights, sums, squares }: Tallies): number {
  const total = classWeights.reduce((sum, weight) => sum + weight);
  let largest = 0;
  for (let first = 0; first < sums.length; first += classWeights.length) {
    let [mean, meanSquare] = [0, 0];
    for (let at = first; at < first + classWeights.length; at++) {
      mean += sums[at] / total;
      meanSquare += squares[at] / total;
    }
    largest = Math.max(largest, meanSquare - mean * mean);
  }
  return largest;
}

/**
 * `smoothing` times the largest variance is added to every variance. The gaps between classes then run from tens to
 * billions, which no one factor could calibrate, so `tame` gives their logarithms instead.
 */
export function gaussianScores(tallies: Tallies, smoothing: number, tame: boolean): ScoreRows {
  const { classWeights, sums, squares } = tallies;
  const width = classWeights.length;
  const floor = smoothing * (largestVariance(tallies) || 1);
  const means = sums.map((sum, at) => sum / (classWeights[at % width] || 1));
  const allZero = logPriors(classWeights);
  const halfPrecisions = squares.map((square, at) => {
    const variance = Math.max(0, square / (classWeights[at % width] || 1) - means[at] ** 2) + floor;
    allZero[at % width] -= (Math.log(variance) + means[at] ** 2 / variance) / 2;
    return 0.5 / variance;
  });
  return ({ rows, offsets, indices, values }) => {
    const scores = new Float32Array(rows * width);
    const exact = new Float64Array(width);
    for (let row = 0; row < rows; row++) {
      let best = -Infinity;
      for (let label = 0; label < width; label++) {
        let score = allZero[label];
        for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
          const at = indices[entry] * width + label;
          score -= values[entry] * (values[entry] - 2 * means[at]) * halfPrecisions[at];
        }
        exact[label] = score;
        best = Math.max(best, score);
      }
      for (let label = 0; label < width; label++) {
        scores[row * width + label] = tame ? -Math.log1p(best - exact[label]) : exact[label] - best;
      }
    }
    return scores;
  };
}
