// How a folded network is stored.
import { LONG_TEXT } from "../../../../kernel/constants.ts";
import type { HashTable } from "../../../../math/hash-table.ts";

export { STEPS, TOTALS } from "../../../../kernel/constants.ts";

/** The channels in one vector. */
export const CHANNEL_STEP = 16;
export const TOTAL_STEPS = 127;

/** What a text's totals are multiplied by, in training as in the kernel. */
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
