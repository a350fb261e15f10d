import { type SparseMatrix, transpose } from "../../../../math/sparse.ts";

/** The transpose, with each column's entries in rising order of value, and of row where values are equal. */
export function sortedColumns(matrix: SparseMatrix): SparseMatrix {
  const columns = transpose(matrix);
  const { offsets, indices, values } = columns;
  const bits = new Int32Array(values.buffer);
  // A float's bits, flipped when it is negative, sort as the float does. With the row below them they make one
  // 64-bit key, which the engine sorts natively.
  const keys = new BigInt64Array(matrix.rows);
  const halves = new Int32Array(keys.buffer);
  const flipIfNegative = (word: number) => word ^ ((word >> 31) & 0x7fffffff);
  for (let column = 0; column < columns.rows; column++) {
    const first = offsets[column];
    const length = offsets[column + 1] - first;
    let rising = 1;
    while (rising < length && values[first + rising - 1] <= values[first + rising]) rising++;
    if (rising >= length) continue;
    for (let at = 0; at < length; at++) {
      halves[2 * at] = indices[first + at];
      halves[2 * at + 1] = flipIfNegative(bits[first + at]);
    }
    keys.subarray(0, length).sort();
    for (let at = 0; at < length; at++) {
      indices[first + at] = halves[2 * at];
      bits[first + at] = flipIfNegative(halves[2 * at + 1]);
    }
  }
  return columns;
}

/** Lays one number per entry of `columns` out by row: the result goes with the row offsets of `matrix`. */
export function byRow(
  matrix: SparseMatrix,
  columns: SparseMatrix,
  numberOf: (column: number, entry: number) => number,
) {
  const next = matrix.offsets.slice();
  const numbers = new Int32Array(columns.indices.length);
  for (let column = 0; column < columns.rows; column++) {
    for (let entry = columns.offsets[column]; entry < columns.offsets[column + 1]; entry++) {
      numbers[next[columns.indices[entry]]++] = numberOf(column, entry);
    }
  }
  return numbers;
}
