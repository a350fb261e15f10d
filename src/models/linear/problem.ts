import type { SparseMatrix } from "../../math/sparse.ts";

/** A row-major table of weights, one row per feature, and a bias for each of its columns. */
export interface Plane {
  weights: Float32Array;
  bias: Float32Array;
}

/** Minimize a penalty on the weights plus the sum of each row's cost times its loss. */
export interface Problem {
  matrix: SparseMatrix;
  /** Rows of cost 0 are left out. */
  costs: Float32Array;
  tolerance: number;
  maxEpochs: number;
  seed: number;
  /** For an update: the L2 penalty measures the distance from this plane, and not from zero. */
  start?: Plane & { biasPenalty: number };
}

export function rowsWithCost(costs: Float32Array): Int32Array {
  const rows = new Int32Array(costs.length);
  let count = 0;
  for (let row = 0; row < costs.length; row++) if (costs[row] > 0) rows[count++] = row;
  return rows.subarray(0, count);
}

export function squaredRowLengths({ rows, offsets, values }: SparseMatrix): Float64Array {
  const lengths = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    let sum = 0;
    for (let entry = offsets[row], end = offsets[row + 1]; entry < end; entry++) sum += values[entry] * values[entry];
    lengths[row] = sum;
  }
  return lengths;
}
