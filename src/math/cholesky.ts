// Solving symmetric, positive definite systems. Matrices are row-major and square.

/** Overwrites the lower triangle of `matrix` with L, where L times its transpose is the matrix. Reads only that triangle. */
function choleskyInPlace(matrix: Float64Array, size: number): Float64Array {
  const finish = (row: number, column: number, sum: number) => {
    if (row >= size || column > row) return;
    const rest = matrix[row * size + column] - sum;
    if (column === row && !(rest > 0)) throw new RangeError("The matrix is not positive definite.");
    matrix[row * size + column] = column === row ? Math.sqrt(rest) : rest / matrix[column * size + column];
  };
  // Four rows at a time: each value read from an earlier row serves four sums, which also run side by side.
  for (let row = 0; row < size; row += 4) {
    const [a, b, c, d] = [0, 1, 2, 3].map((offset) => Math.min(row + offset, size - 1) * size);
    for (let column = 0; column < Math.min(row + 4, size); column++) {
      let sumA = 0;
      let sumB = 0;
      let sumC = 0;
      let sumD = 0;
      for (let at = 0, start = column * size; at < column; at++) {
        const value = matrix[start + at];
        sumA += value * matrix[a + at];
        sumB += value * matrix[b + at];
        sumC += value * matrix[c + at];
        sumD += value * matrix[d + at];
      }
      finish(row, column, sumA);
      finish(row + 1, column, sumB);
      finish(row + 2, column, sumC);
      finish(row + 3, column, sumD);
    }
  }
  return matrix;
}

/** Overwrites `values` with L⁻¹ times them. Those before `first` must be zero. */
function substituteForwards(lower: Float64Array, values: Float64Array, first = 0): void {
  const size = values.length;
  for (let row = first; row < size; row++) {
    let rest = values[row];
    for (let at = first; at < row; at++) rest -= lower[row * size + at] * values[at];
    values[row] = rest / lower[row * size + row];
  }
}

/** Solves `matrix` X = `right`, which has `size` rows. `matrix` is overwritten. */
export function solveSymmetric(matrix: Float64Array, size: number, right: ArrayLike<number>): Float32Array {
  const lower = choleskyInPlace(matrix, size);
  const width = right.length / size;
  const solution = new Float32Array(right.length);
  for (let column = 0; column < width; column++) {
    const values = Float64Array.from({ length: size }, (_, row) => right[row * width + column]);
    substituteForwards(lower, values);
    for (let row = size - 1; row >= 0; row--) {
      const value = values[row] / lower[row * size + row];
      for (let at = 0; at < row; at++) values[at] -= lower[row * size + at] * value;
      solution[row * width + column] = value;
    }
  }
  return solution;
}

/**
 * For the Gram matrix XᵀX, a matrix W that makes the columns of XW orthonormal. `floor` is added to the diagonal, so
 * that directions in which X has nothing shrink rather than blow up.
 */
export function whitener(gram: ArrayLike<number>, size: number, floor: number): Float32Array {
  const lower = Float64Array.from(gram);
  for (let at = 0; at < size; at++) lower[at * size + at] += floor;
  choleskyInPlace(lower, size);
  const inverseTransposed = new Float32Array(size * size);
  const values = new Float64Array(size);
  for (let row = 0; row < size; row++) {
    values.fill(0)[row] = 1;
    substituteForwards(lower, values, row);
    inverseTransposed.set(values, row * size);
  }
  return inverseTransposed;
}
