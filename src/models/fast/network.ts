// Scores with a convolution of width three that training has folded into one table row per word.
// A row holds what the word adds to each channel as the left, middle and right word of a window. Each value takes one
// byte, so a 32-bit addition sums four channels at once, and a few bit operations take their four maxima.
import type { HashTable } from "../../math/hash-table.ts";
import { scan } from "../../text/scanner.ts";
import { Reader } from "./reader.ts";
import { SCOPE_COUNT } from "./scopes.ts";

export const LANES = 4;
/** A value from -1 to 1 is stored as 0 to 42, so that three of them add up to less than a byte's top bit. */
export const STEPS = 21;
/** Beside its channels, a word has four values that are summed over the text. They carry long reviews. */
export const TOTALS = 4;
export const TOTAL_STEPS = 127;

const TOP_BITS = 0x80808080 | 0;
const ZERO = 3 * STEPS;
const PACKED_ZEROS = ZERO * 0x01010101;

const LONG_TEXT = 200;

/** Totals grow with the root of the length until a text is long, and then no more, or length alone would decide. */
export function totalScale(length: number): number {
  return Math.sqrt(Math.min(length, LONG_TEXT)) / (length || 1);
}

export interface FastState {
  words: HashTable;
  channels: number;
  /** Per row: three times `channels` bytes, then `TOTALS` signed bytes. */
  table: Int32Array;
  /** Per scope, then per channel and total, one weight for each output. */
  head: Float32Array;
  bias: Float32Array;
  multiLabel: boolean;
}

export class FastNetwork {
  readonly reader: Reader;
  private readonly packs: number;
  private readonly maxima: Int32Array;
  private readonly totals = new Int32Array(SCOPE_COUNT * TOTALS);
  private readonly features: Float64Array;
  private readonly featurePlaces: Int32Array;

  constructor(readonly state: FastState) {
    this.reader = new Reader(state.words);
    this.packs = state.channels / LANES;
    this.maxima = new Int32Array(SCOPE_COUNT * this.packs).fill(PACKED_ZEROS);
    this.features = new Float64Array(SCOPE_COUNT * (state.channels + TOTALS));
    this.featurePlaces = new Int32Array(this.features.length);
  }

  /** Row-major. */
  logitsOf(texts: readonly string[]): Float32Array {
    const width = this.state.bias.length;
    const logits = new Float32Array(texts.length * width);
    for (let row = 0; row < texts.length; row++) {
      this.reader.read(scan(texts[row]));
      this.writeLogits(logits, row * width);
    }
    return logits;
  }

  /** Writes the logits of the text that `reader` read last, from `start` on. */
  writeLogits(logits: Float32Array, start: number): void {
    const count = this.takeFeatures(this.pool());
    const { features, featurePlaces } = this;
    const { head, bias } = this.state;
    const last = bias.length - 1;
    // Three outputs at a time share each feature's loads, and most models have three.
    for (let output = 0; output <= last; output += 3) {
      const second = Math.min(output + 1, last);
      const third = Math.min(output + 2, last);
      let firstSum = bias[output];
      let secondSum = bias[second];
      let thirdSum = bias[third];
      for (let feature = 0; feature < count; feature++) {
        const value = features[feature];
        const place = featurePlaces[feature];
        firstSum += value * head[place + output];
        secondSum += value * head[place + second];
        thirdSum += value * head[place + third];
      }
      logits[start + output] = firstSum;
      logits[start + second] = secondSum;
      logits[start + third] = thirdSum;
    }
  }

  /** Keeps each channel's maximum and each total, per scope. Returns a bit for each scope that occurs. */
  private pool(): number {
    const { packs, maxima, totals } = this;
    const { rows, scopes, length } = this.reader;
    const { table } = this.state;
    const stride = 3 * packs + 1;
    let scopesSeen = 0;
    for (let at = 1; at <= length; at++) {
      const scope = scopes[at];
      scopesSeen |= 1 << scope;
      const left = Math.imul(rows[at - 1], stride);
      const middle = (Math.imul(rows[at], stride) + packs) | 0;
      const right = (Math.imul(rows[at + 1], stride) + 2 * packs) | 0;
      const kept = Math.imul(scope, packs);
      for (let pack = 0; pack < packs; pack++) {
        const sums = (table[(left + pack) | 0] + table[(middle + pack) | 0] + table[(right + pack) | 0]) | 0;
        const best = maxima[(kept + pack) | 0];
        // Where a lane's sum is the larger, its top bit survives the subtraction, and the bits below hold the gain.
        const gains = ((sums | TOP_BITS) - best) | 0;
        const larger = gains & TOP_BITS;
        maxima[(kept + pack) | 0] = best + (gains & (larger - (larger >>> 7)));
      }
      const added = table[middle + 2 * packs];
      const total = scope * TOTALS;
      totals[total] += (added << 24) >> 24;
      totals[total + 1] += (added << 16) >> 24;
      totals[total + 2] += (added << 8) >> 24;
      totals[total + 3] += added >> 24;
    }
    return scopesSeen;
  }

  /** Lists the features that are not zero with their places in the head, and clears the pools for the next text. */
  private takeFeatures(scopesSeen: number): number {
    const { packs, maxima, totals, features, featurePlaces } = this;
    const outputs = this.state.bias.length;
    const scale = totalScale(this.reader.length) / TOTAL_STEPS;
    let count = 0;
    for (let scope = 0; scope < SCOPE_COUNT; scope++) {
      if (!(scopesSeen & (1 << scope))) continue;
      let place = scope * (packs * LANES + TOTALS) * outputs;
      for (let pack = scope * packs; pack < (scope + 1) * packs; pack++) {
        const excess = maxima[pack] - PACKED_ZEROS;
        maxima[pack] = PACKED_ZEROS;
        for (let shift = 0; shift < 32; shift += 8, place += outputs) {
          const steps = (excess >> shift) & 0xff;
          features[count] = steps * (1 / STEPS);
          featurePlaces[count] = place;
          // Counts a feature above zero without a branch, which would be mispredicted half the time.
          count += -steps >>> 31;
        }
      }
      for (let total = scope * TOTALS; total < (scope + 1) * TOTALS; total++, place += outputs) {
        features[count] = totals[total] * scale;
        featurePlaces[count++] = place;
        totals[total] = 0;
      }
    }
    return count;
  }
}
