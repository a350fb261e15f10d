// How a folded network is stored.
import type { HashTable } from "../../../../math/hash-table.ts";

export const LANES = 4;
export const PACKS_AT_ONCE = 4;
/** The outputs that are summed together. */
export const GROUP = 3;
export const CHANNEL_STEP = LANES * PACKS_AT_ONCE;
/** A value from -1 to 1 is stored as 0 to 42, so that three of them add up to less than a byte's top bit. */
export const STEPS = 21;
/** Beside its channels, a word has four values that are summed over the text. They carry long reviews. */
export const TOTALS = 4;
export const TOTAL_STEPS = 127;

export const TOP_BITS = 0x80808080 | 0;
const ZERO = 3 * STEPS;
export const PACKED_ZEROS = ZERO * 0x01010101;

const LONG_TEXT = 200;

/** Totals grow with the root of the length until a text is long, and then no more, or length alone would decide. */
export function totalScale(length: number): number {
  return Math.sqrt(Math.min(length, LONG_TEXT)) / (length || 1);
}

export interface FastState {
  words: HashTable;
  /** How many first letters stand in for a word that the table lacks, longest first. At most four lengths. */
  pieceLengths?: number[];
  /** Such a word is read letter by letter instead, as suits Korean. */
  spellOut?: boolean;
  channels: number;
  /** Per row: three times `channels` bytes, then `TOTALS` signed bytes. */
  table: Int32Array;
  /** Per scope, then per channel and total, one weight for each output. */
  head: Float32Array;
  bias: Float32Array;
  multiLabel: boolean;
}
