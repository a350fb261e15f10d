// Scores with a convolution of width three that training has folded into one table row per word.
// A row holds what the word adds to each channel as the left, middle and right word of a window. Each value takes one
// byte, so a 32-bit addition sums four channels at once, and a few bit operations take their four maxima.
import { scan } from "../../text/scanner.ts";
import {
  type FastState,
  LANES,
  PACKED_ZEROS,
  PACKS_AT_ONCE,
  STEPS,
  TOP_BITS,
  TOTAL_STEPS,
  TOTALS,
  totalScale,
} from "./layout.ts";
import { Reader } from "./reader.ts";
import { SCOPE_COUNT } from "./scopes.ts";

function windowSum(table: Int32Array, left: number, middle: number, right: number, pack: number): number {
  return (table[(left + pack) | 0] + table[(middle + pack) | 0] + table[(right + pack) | 0]) | 0;
}

/** The larger value in each of four lanes. Where `sums` is larger, the lane's top bit survives the subtraction. */
function laneMax(best: number, sums: number): number {
  const gains = ((sums | TOP_BITS) - best) | 0;
  const larger = gains & TOP_BITS;
  return (best + (gains & (larger - (larger >>> 7)))) | 0;
}

export class FastNetwork {
  readonly reader: Reader;
  private readonly packs: number;
  private readonly stride: number;
  private readonly table: Int32Array;
  private readonly maxima: Int32Array;
  private readonly totals = new Int32Array(SCOPE_COUNT * TOTALS);
  private readonly features: Float64Array;
  private readonly featurePlaces: Int32Array;

  constructor(readonly state: FastState) {
    this.reader = new Reader(state.words);
    this.packs = state.channels / LANES;
    this.stride = 3 * this.packs + 1;
    this.table = state.table;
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
    const { scopes, length } = this.reader;
    let scopesSeen = 0;
    for (let first = 1, end = 1; first <= length; first = end) {
      const scope = scopes[first];
      while (end <= length && scopes[end] === scope) end++;
      scopesSeen |= 1 << scope;
      for (let pack = 0; pack < this.packs; pack += PACKS_AT_ONCE) this.poolMaxima(first, end, scope, pack);
      this.poolTotals(first, end, scope);
    }
    return scopesSeen;
  }

  /** Four packs go through a stretch of words together, which keeps their maxima in registers. */
  private poolMaxima(first: number, end: number, scope: number, pack: number): void {
    const { packs, maxima, table, stride } = this;
    const { rows } = this.reader;
    const kept = scope * packs + pack;
    let a = maxima[kept];
    let b = maxima[kept + 1];
    let c = maxima[kept + 2];
    let d = maxima[kept + 3];
    let previous = (Math.imul(rows[first - 1], stride) + pack) | 0;
    let current = (Math.imul(rows[first], stride) + pack) | 0;
    for (let at = first; at < end; at++) {
      const next = (Math.imul(rows[at + 1], stride) + pack) | 0;
      const middle = (current + packs) | 0;
      const right = (next + packs + packs) | 0;
      a = laneMax(a, windowSum(table, previous, middle, right, 0));
      b = laneMax(b, windowSum(table, previous, middle, right, 1));
      c = laneMax(c, windowSum(table, previous, middle, right, 2));
      d = laneMax(d, windowSum(table, previous, middle, right, 3));
      previous = current;
      current = next;
    }
    maxima[kept] = a;
    maxima[kept + 1] = b;
    maxima[kept + 2] = c;
    maxima[kept + 3] = d;
  }

  private poolTotals(first: number, end: number, scope: number): void {
    const { totals, table, stride } = this;
    const { rows } = this.reader;
    const total = scope * TOTALS;
    for (let at = first; at < end; at++) {
      const added = table[Math.imul(rows[at] + 1, stride) - 1];
      totals[total] += (added << 24) >> 24;
      totals[total + 1] += (added << 16) >> 24;
      totals[total + 2] += (added << 8) >> 24;
      totals[total + 3] += added >> 24;
    }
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
