import { InputError } from "../../../../base/errors.ts";
import type { SparseMatrix } from "../../../../math/sparse.ts";

export type Distribution = "multinomial" | "bernoulli" | "gaussian";

/** All that a Bayes model knows of its rows. Tallies add up, so training in parts equals training at once. */
export interface Tallies {
  /** The total row weight of each class. */
  classWeights: Float64Array;
  /** Row-major, a row per feature and a column per class: the sum of its values, or for Bernoulli of its presences. */
  sums: Float64Array;
  /** The same for squared values. Empty except for the Gaussian. */
  squares: Float64Array;
}

export function emptyTallies(distribution: Distribution, columns: number, classCount: number): Tallies {
  return {
    classWeights: new Float64Array(classCount),
    sums: new Float64Array(columns * classCount),
    squares: new Float64Array(distribution === "gaussian" ? columns * classCount : 0),
  };
}

/** Adds the rows in place. */
export function addRows(
  { classWeights, sums, squares }: Tallies,
  distribution: Distribution,
  { rows, offsets, indices, values }: SparseMatrix,
  labels: Int32Array,
  weights: Float32Array,
): void {
  const width = classWeights.length;
  const presenceOnly = distribution === "bernoulli";
  let lowest = 0;
  for (let row = 0; row < rows; row++) {
    const weight = weights[row];
    if (weight === 0) continue;
    classWeights[labels[row]] += weight;
    for (let entry = offsets[row], end = offsets[row + 1]; entry < end; entry++) {
      const value = values[entry];
      const at = indices[entry] * width + labels[row];
      sums[at] += presenceOnly ? (value > 0 ? weight : 0) : weight * value;
      if (squares.length > 0) squares[at] += weight * value * value;
      if (value < lowest) lowest = value;
    }
  }
  if (lowest < 0 && distribution === "multinomial") {
    throw new InputError(
      'Multinomial Bayes needs features that are never negative, such as word counts. Use "distribution": "gaussian" or the linear family for these.',
    );
  }
}

/** Low enough that a class without rows never wins, yet finite. */
const NO_ROWS = -1e30;

/** Up to a constant. */
export function logPriors(classWeights: Float64Array): Float64Array {
  return classWeights.map((weight) => (weight > 0 ? Math.log(weight) : NO_ROWS));
}
