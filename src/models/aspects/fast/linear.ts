// Learning a linear model over hashed features, which both tags tokens and judges polarity. The kernel scores with it.

import {
  BYTE_SCALE,
  FIRST_WORD,
  LONGEST_SENTENCE,
  MOST_FEATURES,
  VECTOR_KIND,
  VECTOR_WIDTH,
} from "../../../kernel/constants.ts";
import { kernel } from "../../../kernel/kernel.ts";
import { listAt } from "../../../kernel/memory.ts";
import { softmax } from "../../../math/probability.ts";

const MIX = 0x9e3779b1 | 0;
const FIRST_CAPACITY = 1024;

const described = {
  hashes: listAt(Int32Array, kernel.featureHashes, MOST_FEATURES),
  values: listAt(Float32Array, kernel.featureValues, MOST_FEATURES),
  vectorWords: listAt(Int32Array, kernel.vectorWords, LONGEST_SENTENCE),
  vectorValues: listAt(Float32Array, kernel.vectorValues, LONGEST_SENTENCE),
};

/** One weight per class in each of 2 ** `bits` slots. */
export interface Weights<Values = Int8Array | Float32Array> {
  bits: number;
  classCount: number;
  values: Values;
  /** What a stored value is multiplied by. */
  scale: number;
}

/** The features of one case at a time, to be scored by a set of weights. */
export class Features {
  count = 0;
  slots = new Int32Array(FIRST_CAPACITY);
  values = new Float64Array(FIRST_CAPACITY);
  private readonly shift: number;

  constructor(private readonly weights: Weights) {
    this.shift = 32 - weights.bits;
  }

  /** Starts the next case. */
  clear(): void {
    this.count = 0;
  }

  /** `kind` tells features apart whose keys may be equal. */
  add(kind: number, key: number, value: number): void {
    this.addHashed(Math.imul(Math.imul(key ^ (key >>> 15), MIX) + Math.imul(kind, 0x85ebca6b), MIX), value);
  }

  /** Starts the case that the kernel described last. `vectors` are those of its lexicon. */
  takeDescribed(vectors: Int8Array): this {
    this.clear();
    const [hashes, values] = [described.hashes(), described.values()];
    for (let at = 0, count = kernel.featureCount.value; at < count; at++) this.addHashed(hashes[at], values[at]);
    for (let at = 0, count = kernel.vectorCount.value; at < count; at++) {
      const word = described.vectorWords()[at];
      const from = ((word >> 1) - FIRST_WORD) * VECTOR_WIDTH;
      this.addVector(
        VECTOR_KIND + (word & 1),
        vectors.subarray(from, from + VECTOR_WIDTH),
        described.vectorValues()[at],
      );
    }
    return this;
  }

  private addHashed(hash: number, value: number): void {
    if (this.count === this.slots.length) this.grow();
    this.slots[this.count] = hash >>> this.shift;
    this.values[this.count++] = value;
  }

  /** Vectors take the first slots, in order of kind, which spares hashing each of their values. */
  private addVector(kind: number, vector: Int8Array, value: number): void {
    if (this.count + vector.length > this.slots.length) this.grow();
    const { slots, values, count } = this;
    const { length } = vector;
    const factor = value / BYTE_SCALE;
    for (let at = 0; at < length; at++) {
      slots[count + at] = kind * length + at;
      values[count + at] = vector[at] * factor;
    }
    this.count += length;
  }

  /** Writes a score per class into `out`, from `start` on. */
  score(out: Float64Array, start = 0): Float64Array {
    const { slots, values, count } = this;
    const { classCount, values: weights, scale } = this.weights;
    // Three classes at a time, which is nearly always all of them, so that each slot is fetched once.
    for (let label = 0; label < classCount; label += 3) {
      const next = Math.min(label + 1, classCount - 1);
      const last = Math.min(label + 2, classCount - 1);
      let sum = 0;
      let nextSum = 0;
      let lastSum = 0;
      for (let at = 0; at < count; at++) {
        const row = Math.imul(slots[at], classCount);
        const value = values[at];
        sum += weights[row + label] * value;
        nextSum += weights[row + next] * value;
        lastSum += weights[row + last] * value;
      }
      out[start + label] = sum * scale;
      out[start + next] = nextSum * scale;
      out[start + last] = lastSum * scale;
    }
    return out;
  }

  private grow(): void {
    const { slots, values } = this;
    this.slots = new Int32Array(2 * slots.length);
    this.values = new Float64Array(2 * slots.length);
    this.slots.set(slots);
    this.values.set(values);
  }
}

interface Plan extends Pick<Weights, "bits" | "classCount"> {
  rate: number;
}

/** Learns weights by Adagrad. */
export class Learner {
  /** The case to learn from, scored by the weights so far. */
  readonly features: Features;
  /** Per class: the predicted probability less the true one. */
  readonly errors: Float64Array;
  private readonly weights: Weights<Float32Array>;
  private readonly squares: Float32Array;

  constructor(
    private readonly plan: Plan,
    start?: Weights<Int8Array>,
  ) {
    const { bits, classCount } = plan;
    const values = start
      ? Float32Array.from(start.values, (value) => value * start.scale)
      : new Float32Array(classCount << bits);
    this.weights = { bits, classCount, values, scale: 1 };
    this.features = new Features(this.weights);
    this.errors = new Float64Array(classCount);
    // Starting above zero keeps a feature's first sighting from counting as much as all the rest.
    this.squares = new Float32Array(1 << bits).fill(1);
  }

  /** Moves the weights of `features` against `errors`. */
  learn(): void {
    const { errors, squares } = this;
    const { slots, values, count } = this.features;
    const { classCount, values: weights } = this.weights;
    const squaredError = errors.reduce((sum, error) => sum + error * error, 0);
    for (let at = 0; at < count; at++) {
      const slot = slots[at];
      squares[slot] += squaredError * values[at] * values[at];
      const step = (this.plan.rate * values[at]) / Math.sqrt(squares[slot]);
      for (let label = 0; label < classCount; label++) weights[slot * classCount + label] -= step * errors[label];
    }
  }

  /** Learns that `features` describe a case of this class. */
  learnClass(label: number): void {
    softmax(this.features.score(this.errors));
    this.errors[label]--;
    this.learn();
  }

  /** The weights at one byte each. */
  packed(): Weights<Int8Array> {
    const { values } = this.weights;
    const scale = values.reduce((largest, value) => Math.max(largest, Math.abs(value)), 1e-6) / 127;
    return { ...this.weights, scale, values: new Int8Array(values.map((value) => Math.round(value / scale))) };
  }
}
