import type { Random } from "../math/random.ts";
import type { Feeds } from "./graph.ts";

/** Rows that can be fed to a graph in any grouping. */
export interface Rows {
  count: number;
  /** Of sequences. Rows of like length then share a batch, and little time goes on padding. */
  lengths?: ArrayLike<number>;
  /** Predicts only rows of equal length together, so that a row's result is the same in any company, to the bit. */
  unpadded?: boolean;
  feed(rows: Int32Array): Feeds;
}

/** Sequence `r` is `ids[offsets[r]]` up to `ids[offsets[r + 1]]`. */
export interface Sequences {
  offsets: Int32Array;
  ids: Int32Array;
}

/** Tokens per batch when predicting: enough to fill the matrix kernels, few enough to stay in cache. */
export const PREDICTION_CELLS = 512;

/** Training sorts by length only within pools of this many batches, so that batches differ between epochs. */
const POOL_BATCHES = 100;

function cut(order: Int32Array, size: number): Int32Array[] {
  const count = Math.ceil(order.length / size);
  return Array.from({ length: count }, (_, index) => order.subarray(index * size, (index + 1) * size));
}

export function shuffledBatches({ count, lengths }: Rows, size: number, random: Random): Int32Array[] {
  const order = random.permutation(count);
  if (lengths) for (const pool of cut(order, size * POOL_BATCHES)) pool.sort((a, b) => lengths[a] - lengths[b]);
  return random.shuffle(cut(order, size));
}

/** Shortest rows first, each batch holding at most `cells` tokens, padding included, or else one row. */
export function sortedBatches({ count, lengths, unpadded }: Rows, cells: number): Int32Array[] {
  const order = new Int32Array(count).map((_, row) => row);
  if (!lengths) return cut(order, cells);
  order.sort((a, b) => lengths[a] - lengths[b]);
  const batches = [];
  for (let start = 0, end = 1; start < count; end++) {
    const length = lengths[order[end]];
    const fits = end < count && (end + 1 - start) * Math.max(length, 1) <= cells;
    if (fits && (!unpadded || length === lengths[order[start]])) continue;
    batches.push(order.subarray(start, end));
    start = end;
  }
  return batches;
}

/** The chosen rows of a row-major table, as [batch, width]. */
export function feedTable(table: Float32Array, width: number, rows: Int32Array) {
  const data = new Float32Array(rows.length * width);
  rows.forEach((row, at) => {
    data.set(table.subarray(row * width, (row + 1) * width), at * width);
  });
  return { data, shape: [rows.length, width] };
}

/** Feeds `ids` (int32, padded at the end with 0) and `mask`, both [batch, length] with a length of at least 1. */
export function sequenceRows({ offsets, ids }: Sequences): Rows & { lengths: Int32Array } {
  const lengths = offsets.subarray(1).map((end, row) => end - offsets[row]);
  return {
    count: lengths.length,
    lengths,
    feed(rows) {
      const length = rows.reduce((longest, row) => Math.max(longest, lengths[row]), 1);
      const shape = [rows.length, length];
      const padded = new Int32Array(rows.length * length);
      const mask = new Float32Array(rows.length * length);
      rows.forEach((row, at) => {
        padded.set(ids.subarray(offsets[row], offsets[row + 1]), at * length);
        mask.fill(1, at * length, at * length + lengths[row]);
      });
      return { ids: { data: padded, shape }, mask: { data: mask, shape } };
    },
  };
}
