// Scores with a convolution of width three that training has folded into one table row per word.
// A row holds what the word adds to each channel as the left, middle and right word of a window. Each value takes one
// byte, so a 32-bit addition sums four channels at once, and a few bit operations take their four maxima.
import { scan } from "../../../../text/scanner.ts";
import {
  type FastState,
  GROUP,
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

/** The head's weights per stored step, ordered by group of outputs, then feature, then output. */
function groupedHead({ head, bias, channels }: FastState): Float64Array {
  const features = head.length / bias.length;
  const grouped = new Float64Array(Math.ceil(bias.length / GROUP) * features * GROUP);
  for (let at = 0; at < head.length; at++) {
    const [feature, output] = [Math.floor(at / bias.length), at % bias.length];
    const steps = feature % (channels + TOTALS) < channels ? STEPS : TOTAL_STEPS;
    grouped[(Math.floor(output / GROUP) * features + feature) * GROUP + (output % GROUP)] = head[at] / steps;
  }
  return grouped;
}

export class FastNetwork {
  readonly reader: Reader;
  private readonly packs: number;
  private readonly stride: number;
  private readonly table: Int32Array;
  private readonly maxima: Int32Array;
  private readonly totals = new Int32Array(SCOPE_COUNT * TOTALS);
  private readonly head: Float64Array;

  constructor(readonly state: FastState) {
    this.reader = new Reader(state.words, state.pieceLengths);
    this.packs = state.channels / LANES;
    this.stride = 3 * this.packs + 1;
    this.table = state.table;
    this.maxima = new Int32Array(SCOPE_COUNT * this.packs).fill(PACKED_ZEROS);
    this.head = groupedHead(state);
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

  /** Writes the logits of the text that `reader` read last, from `start` on; or only the first `outputs`. */
  writeLogits(logits: Float32Array, start: number, outputs = this.state.bias.length): void {
    const scopesSeen = this.pool();
    for (let output = 0; output < outputs; output++) logits[start + output] = this.state.bias[output];
    for (let scope = 0; scope < SCOPE_COUNT; scope++) {
      if (!(scopesSeen & (1 << scope))) continue;
      for (let group = 0; group * GROUP < outputs; group++) this.addScope(scope, group, logits, start, outputs);
      for (let pack = 0; pack < this.packs; pack++) this.maxima[scope * this.packs + pack] = PACKED_ZEROS;
      for (let total = 0; total < TOTALS; total++) this.totals[scope * TOTALS + total] = 0;
    }
  }

  /** Adds one scope's share to three logits. They share each feature's unpacking, and most models have just three. */
  private addScope(scope: number, group: number, logits: Float32Array, start: number, outputs: number): void {
    const { packs, maxima, totals, head } = this;
    let place = (group * SCOPE_COUNT + scope) * (packs * LANES + TOTALS) * GROUP;
    let first = 0;
    let second = 0;
    let third = 0;
    for (let pack = scope * packs; pack < (scope + 1) * packs; pack++) {
      const excess = (maxima[pack] - PACKED_ZEROS) | 0;
      for (let shift = 0; shift < 32; shift += 8, place = (place + GROUP) | 0) {
        const steps = (excess >> shift) & 0xff;
        first += steps * head[place];
        second += steps * head[(place + 1) | 0];
        third += steps * head[(place + 2) | 0];
      }
    }
    const scale = totalScale(this.reader.length);
    for (let total = scope * TOTALS; total < (scope + 1) * TOTALS; total++, place += GROUP) {
      first += totals[total] * scale * head[place];
      second += totals[total] * scale * head[place + 1];
      third += totals[total] * scale * head[place + 2];
    }
    const output = group * GROUP;
    logits[start + output] += first;
    if (output + 1 < outputs) logits[start + output + 1] += second;
    if (output + 2 < outputs) logits[start + output + 2] += third;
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
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let at = first; at < end; at++) {
      const added = table[Math.imul(rows[at] + 1, stride) - 1];
      a += (added << 24) >> 24;
      b += (added << 16) >> 24;
      c += (added << 8) >> 24;
      d += added >> 24;
    }
    totals[scope * TOTALS] += a;
    totals[scope * TOTALS + 1] += b;
    totals[scope * TOTALS + 2] += c;
    totals[scope * TOTALS + 3] += d;
  }
}
