/** Compressed sparse rows. Row `r` holds the entries from `offsets[r]` up to `offsets[r + 1]`, in no set order. */
export interface SparseMatrix {
  rows: number;
  columns: number;
  offsets: Int32Array;
  indices: Int32Array;
  values: Float32Array;
}

/** Room for `entries` values, all offsets still zero. */
export function allocateSparse(rows: number, columns: number, entries: number): SparseMatrix {
  const offsets = new Int32Array(rows + 1);
  return { rows, columns, offsets, indices: new Int32Array(entries), values: new Float32Array(entries) };
}

export function entryCount(matrix: SparseMatrix): number {
  return matrix.offsets[matrix.rows];
}

/** The given rows, in the given order. */
export function takeRows(matrix: SparseMatrix, rows: ArrayLike<number>): SparseMatrix {
  const { offsets, indices, values } = matrix;
  let entries = 0;
  for (let at = 0; at < rows.length; at++) entries += offsets[rows[at] + 1] - offsets[rows[at]];
  const taken = allocateSparse(rows.length, matrix.columns, entries);
  let next = 0;
  for (let at = 0; at < rows.length; at++) {
    for (let entry = offsets[rows[at]], end = offsets[rows[at] + 1]; entry < end; entry++) {
      taken.indices[next] = indices[entry];
      taken.values[next++] = values[entry];
    }
    taken.offsets[at + 1] = next;
  }
  return taken;
}

/** The given columns, renumbered: column `columns[j]` becomes column `j`. */
export function keepColumns(matrix: SparseMatrix, columns: ArrayLike<number>): SparseMatrix {
  const { rows, offsets, indices, values } = matrix;
  const renumbered = new Int32Array(matrix.columns).fill(-1);
  for (let at = 0; at < columns.length; at++) renumbered[columns[at]] = at;
  let entries = 0;
  for (let entry = 0; entry < offsets[rows]; entry++) if (renumbered[indices[entry]] >= 0) entries++;
  const kept = allocateSparse(rows, columns.length, entries);
  let next = 0;
  for (let row = 0; row < rows; row++) {
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
      const column = renumbered[indices[entry]];
      if (column < 0) continue;
      kept.indices[next] = column;
      kept.values[next++] = values[entry];
    }
    kept.offsets[row + 1] = next;
  }
  return kept;
}

/** Matrices of the same rows, side by side, each times its weight. */
export function joinColumns(parts: readonly SparseMatrix[], weights = parts.map(() => 1)): SparseMatrix {
  if (parts.length === 1 && weights[0] === 1) return parts[0];
  const total = (size: (part: SparseMatrix) => number) => parts.reduce((sum, part) => sum + size(part), 0);
  const columns = total((part) => part.columns);
  const joined = allocateSparse(parts[0].rows, columns, total(entryCount));
  let next = 0;
  for (let row = 0; row < joined.rows; row++) {
    let firstColumn = 0;
    for (let part = 0; part < parts.length; part++) {
      const { offsets, indices, values, columns } = parts[part];
      const weight = weights[part];
      for (let entry = offsets[row], end = offsets[row + 1]; entry < end; entry++) {
        joined.indices[next] = firstColumn + indices[entry];
        joined.values[next++] = values[entry] * weight;
      }
      firstColumn += columns;
    }
    joined.offsets[row + 1] = next;
  }
  return joined;
}

/** How many rows have an entry in each column: a term's document frequency. */
export function columnCounts(matrix: SparseMatrix): Int32Array {
  const counts = new Int32Array(matrix.columns);
  for (let entry = 0, end = entryCount(matrix); entry < end; entry++) counts[matrix.indices[entry]]++;
  return counts;
}

/** Each row of the result has its entries in rising order. */
export function transpose(matrix: SparseMatrix): SparseMatrix {
  const { rows, columns, offsets, indices, values } = matrix;
  const turned = allocateSparse(columns, rows, entryCount(matrix));
  const next = columnCounts(matrix);
  for (let column = 0; column < columns; column++) {
    turned.offsets[column + 1] = turned.offsets[column] + next[column];
    next[column] = turned.offsets[column];
  }
  for (let row = 0; row < rows; row++) {
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
      const place = next[indices[entry]]++;
      turned.indices[place] = row;
      turned.values[place] = values[entry];
    }
  }
  return turned;
}

/** From a row-major table, leaving out its zeros. */
export function fromDense(table: ArrayLike<number>, columns: number): SparseMatrix {
  let entries = 0;
  for (let at = 0; at < table.length; at++) if (table[at] !== 0) entries++;
  const matrix = allocateSparse(table.length / columns, columns, entries);
  let next = 0;
  for (let row = 0; row < matrix.rows; row++) {
    for (let column = 0; column < columns; column++) {
      if (table[row * columns + column] === 0) continue;
      matrix.indices[next] = column;
      matrix.values[next++] = table[row * columns + column];
    }
    matrix.offsets[row + 1] = next;
  }
  return matrix;
}

export function toDense({ rows, columns, offsets, indices, values }: SparseMatrix): Float32Array {
  const table = new Float32Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
      table[row * columns + indices[entry]] = values[entry];
    }
  }
  return table;
}

/** The matrix times a row-major table of `matrix.columns` rows by `width`, plus `bias` on every row. */
export function multiplyDense(
  { rows, offsets, indices, values }: SparseMatrix,
  table: Float32Array,
  width: number,
  bias: ArrayLike<number> = new Float64Array(width),
): Float32Array {
  const product = new Float32Array(rows * width);
  const sums = new Float64Array(width);
  for (let row = 0; row < rows; row++) {
    for (let at = 0; at < width; at++) sums[at] = bias[at];
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
      const start = indices[entry] * width;
      const value = values[entry];
      for (let at = 0; at < width; at++) sums[at] += value * table[start + at];
    }
    for (let at = 0; at < width; at++) product[row * width + at] = sums[at];
  }
  return product;
}

/** Sets matrices of the same columns one below another. */
export function joinRows(parts: readonly SparseMatrix[]): SparseMatrix {
  return transpose(joinColumns(parts.map(transpose)));
}
