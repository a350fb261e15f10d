import { fromDense, multiplyDense, type SparseMatrix } from "../../math/sparse.ts";

/** A linear map of rows: what LSA, PCA and ICA each learn. Plain data. */
export interface Projection {
  /** Row-major, one row per input column and one column per component. */
  weights: Float32Array;
  /** One per component. */
  bias: Float32Array;
}

export function project(rows: SparseMatrix, { weights, bias }: Projection): SparseMatrix {
  return fromDense(multiplyDense(rows, weights, bias.length, bias), bias.length);
}
