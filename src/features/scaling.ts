import { InputError } from "../base/errors.ts";
import { entryCount, fromDense, type SparseMatrix, toDense } from "../math/sparse.ts";

/** Centring fills in every zero, so it suits only a narrow feature. */
const WIDEST_STANDARDIZED = 4096;

export interface ColumnMoments {
  means: Float32Array;
  deviations: Float32Array;
}

/** In place. A row of zeros stays as it is. */
export function scaleRowsToUnit({ rows, offsets, values }: SparseMatrix): void {
  for (let row = 0; row < rows; row++) {
    const [start, end] = [offsets[row], offsets[row + 1]];
    let squares = 0;
    for (let entry = start; entry < end; entry++) squares += values[entry] * values[entry];
    const factor = squares > 0 ? 1 / Math.sqrt(squares) : 0;
    for (let entry = start; entry < end; entry++) values[entry] *= factor;
  }
}

export function columnMoments(matrix: SparseMatrix): ColumnMoments {
  const { rows, columns, indices, values } = matrix;
  if (columns > WIDEST_STANDARDIZED) {
    throw new InputError(
      `"scale": "standard" takes up to ${WIDEST_STANDARDIZED} columns, and this feature has ${columns}. Select fewer, or use "unit-rows".`,
    );
  }
  const [sums, squares] = [new Float64Array(columns), new Float64Array(columns)];
  for (let entry = 0, end = entryCount(matrix); entry < end; entry++) {
    sums[indices[entry]] += values[entry];
    squares[indices[entry]] += values[entry] * values[entry];
  }
  const deviationOf = (sum: number, column: number) => {
    const variance = squares[column] / rows - (sum / rows) ** 2;
    // What is left of a constant column is rounding error, which must not be blown up.
    return variance > (1e-12 * squares[column]) / rows ? Math.sqrt(variance) : 1;
  };
  return { means: Float32Array.from(sums, (sum) => sum / rows), deviations: Float32Array.from(sums, deviationOf) };
}

export function standardize(matrix: SparseMatrix, { means, deviations }: ColumnMoments): SparseMatrix {
  const { columns } = matrix;
  const table = toDense(matrix);
  for (let at = 0; at < table.length; at++) table[at] = (table[at] - means[at % columns]) / deviations[at % columns];
  return fromDense(table, columns);
}
