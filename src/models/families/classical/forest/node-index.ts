import type { SparseMatrix } from "../../../../math/sparse.ts";

/** The training matrix both ways round. */
export interface ForestMatrix {
  /** From `sortedColumns`. */
  columns: SparseMatrix;
  /** By row: where each row's entries start, their features, and their positions in `columns`. */
  rowOffsets: Int32Array;
  rowFeatures: Int32Array;
  rowEntries: Int32Array;
}

const LONGEST_INSERTION_SORT = 24;

/**
 * The columns of the rows that enter one chain of splits, so that finding a split touches only those rows' non-zeros.
 * Rows that leave the chain drop out of a column when it is next read.
 */
export class NodeIndex {
  /** The first `featureCount` are the features that may still vary among the rows. */
  readonly features: Int32Array;
  featureCount = 0;
  /** A feature's entries lie from `starts` to `ends` in `entries`, as positions in the sorted columns. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly entries: Int32Array;
  /** No less than the weight of the rows that have each feature. Infinite until the column is first read. */
  readonly weightBounds: Float64Array;
  private readonly counts: Int32Array;

  constructor(
    private readonly matrix: ForestMatrix,
    /** Per row; 0 once it has left the chain. */
    private readonly liveWeights: Float32Array,
  ) {
    const { rows: featureCount, indices } = matrix.columns;
    [this.features, this.starts, this.ends, this.counts] = [0, 1, 2, 3].map(() => new Int32Array(featureCount));
    this.weightBounds = new Float64Array(featureCount);
    this.entries = new Int32Array(indices.length);
  }

  build(rows: Int32Array, first: number, end: number): void {
    const { rowOffsets, rowFeatures, rowEntries } = this.matrix;
    const { features, starts, ends, entries, counts, weightBounds } = this;
    let found = 0;
    for (let at = first; at < end; at++) {
      for (let entry = rowOffsets[rows[at]], last = rowOffsets[rows[at] + 1]; entry < last; entry++) {
        if (counts[rowFeatures[entry]]++ === 0) features[found++] = rowFeatures[entry];
      }
    }
    this.featureCount = found;
    for (let at = 0, next = 0; at < found; at++) {
      const feature = features[at];
      starts[feature] = ends[feature] = next;
      next += counts[feature];
      counts[feature] = 0;
      weightBounds[feature] = Infinity;
    }
    for (let at = first; at < end; at++) {
      for (let entry = rowOffsets[rows[at]], last = rowOffsets[rows[at] + 1]; entry < last; entry++) {
        entries[ends[rowFeatures[entry]]++] = rowEntries[entry];
      }
    }
  }

  /** Drops the rows that have left from one column, and puts it in order of value. */
  refresh(feature: number): void {
    const { entries, liveWeights } = this;
    const { indices } = this.matrix.columns;
    const first = this.starts[feature];
    let kept = first;
    let weight = 0;
    for (let at = first, end = this.ends[feature]; at < end; at++) {
      const entry = entries[at];
      const live = liveWeights[indices[entry]];
      entries[kept] = entry;
      kept += Number(live > 0);
      weight += live;
    }
    if (this.weightBounds[feature] === Infinity) this.sort(first, kept);
    this.ends[feature] = kept;
    this.weightBounds[feature] = weight;
  }

  private sort(first: number, end: number): void {
    const { entries } = this;
    if (end - first > LONGEST_INSERTION_SORT) {
      entries.subarray(first, end).sort();
      return;
    }
    for (let next = first + 1; next < end; next++) {
      const entry = entries[next];
      let at = next;
      for (; at > first && entries[at - 1] > entry; at--) entries[at] = entries[at - 1];
      entries[at] = entry;
    }
  }
}
