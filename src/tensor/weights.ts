import type { Random } from "../math/random.ts";

/** A network's weights by name, row-major. Plain data, as the model file stores it. */
export type Weights = Record<string, Float32Array>;

export type Initializer = (shape: readonly number[], random: Random) => Float32Array;

export const sizeOf = (shape: readonly number[]) => shape.reduce((product, dim) => product * dim, 1);

const drawn = (shape: readonly number[], draw: () => number) => new Float32Array(sizeOf(shape)).map(draw);

export const zeros: Initializer = (shape) => new Float32Array(sizeOf(shape));

export function uniform(limit: number): Initializer {
  return (shape, random) => drawn(shape, () => random.uniform(-limit, limit));
}

export function normal(deviation: number): Initializer {
  return (shape, random) => drawn(shape, () => deviation * random.normal());
}

/** Glorot and Bengio's uniform range for a matrix. */
export const glorot: Initializer = (shape, random) => uniform(Math.sqrt(6 / (shape[0] + shape[1])))(shape, random);
