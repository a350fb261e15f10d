/** Compressed sparse rows. Row `r` holds the entries from `offsets[r]` up to `offsets[r + 1]`, in no set order. */
export interface SparseMatrix {
  rows: number;
  columns: number;
  offsets: Int32Array;
  indices: Int32Array;
  values: Float32Array;
}
