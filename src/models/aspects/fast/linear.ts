// A linear model over hashed features, which both tags tokens and judges polarity.
import { BYTE_SCALE } from "./lexicon.ts";

const MIX = 0x9e3779b1 | 0;

/** Joins two whole numbers into one key. */
export const pair = (a: number, b: number) => (Math.imul(a ^ (a >>> 15), MIX) + Math.imul(b, 0x85ebca6b)) | 0;

/** Whatever features are told to: a running score, or the weights as they learn. */
export abstract class FeatureSink {
  /** `kind` tells features apart whose keys may be equal. */
  abstract add(kind: number, key: number, value: number): void;

  addVector(kind: number, vector: Int8Array, value: number): void {
    for (let at = 0; at < vector.length; at++) this.add(kind, at, (vector[at] * value) / BYTE_SCALE);
  }
}

/** One weight per class in each of 2 ** `bits` slots. */
export interface Weights<Values = Int8Array | Float32Array> {
  bits: number;
  classCount: number;
  values: Values;
  /** What a stored value is multiplied by. */
  scale: number;
}

const slotOf = (kind: number, key: number, bits: number) => Math.imul(pair(key, kind), MIX) >>> (32 - bits);

/** Adds features up into one score per class. */
export class Scores extends FeatureSink {
  private readonly sums: Float64Array;

  constructor(private readonly weights: Weights) {
    super();
    this.sums = new Float64Array(weights.classCount);
  }

  add(kind: number, key: number, value: number): void {
    const { sums } = this;
    const { bits, classCount, values } = this.weights;
    const first = slotOf(kind, key, bits) * classCount;
    for (let label = 0; label < classCount; label++) sums[label] += values[first + label] * value;
  }

  /** Writes the scores into `out` from `start` on, and starts afresh. */
  take(out: Float64Array, start = 0): Float64Array {
    for (let label = 0; label < this.sums.length; label++) {
      out[start + label] = this.sums[label] * this.weights.scale;
      this.sums[label] = 0;
    }
    return out;
  }
}

/** Adagrad: each feature told to it moves its weights against `errors`. */
export class Learner extends FeatureSink {
  readonly weights: Weights<Float32Array>;
  /** Per class: the predicted probability less the true one. */
  readonly errors: Float64Array;
  private readonly squares: Float32Array;
  private readonly rate: number;

  constructor(
    { bits, classCount, rate }: { bits: number; classCount: number; rate: number },
    start?: Weights<Int8Array>,
  ) {
    super();
    const values = start
      ? Float32Array.from(start.values, (value) => value * start.scale)
      : new Float32Array(classCount << bits);
    this.weights = { bits, classCount, values, scale: 1 };
    this.rate = rate;
    this.errors = new Float64Array(classCount);
    // Starting above zero keeps a feature's first sighting from counting as much as all the rest.
    this.squares = new Float32Array(1 << bits).fill(1);
  }

  add(kind: number, key: number, value: number): void {
    const { errors, squares } = this;
    const { bits, classCount, values } = this.weights;
    const slot = slotOf(kind, key, bits);
    for (let label = 0; label < classCount; label++) squares[slot] += (errors[label] * value) ** 2;
    const step = (this.rate * value) / Math.sqrt(squares[slot]);
    for (let label = 0; label < classCount; label++) values[slot * classCount + label] -= step * errors[label];
  }

  /** The weights at one byte each. */
  packed(): Weights<Int8Array> {
    const { values } = this.weights;
    const scale = values.reduce((largest, value) => Math.max(largest, Math.abs(value)), 1e-6) / 127;
    return { ...this.weights, scale, values: Int8Array.from(values, (value) => Math.round(value / scale)) };
  }
}
