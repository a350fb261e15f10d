import { Random } from "../../../../math/random.ts";
import type { SparseMatrix } from "../../../../math/sparse.ts";

/** A row-major table of weights, one row per feature, and a bias for each of its columns. */
export interface Plane {
  weights: Float32Array;
  bias: Float32Array;
}

/** Minimize a penalty on the weights plus the sum of each row's cost times its loss. */
export interface Problem {
  matrix: SparseMatrix;
  /** Rows of cost 0 are left out. */
  costs: Float32Array;
  tolerance: number;
  maxEpochs: number;
  seed: number;
  /** For an update: the L2 penalty measures the distance from this plane, and not from zero. */
  start?: Plane & { biasPenalty: number };
}

const RUN = 16;

/**
 * Returns a function that gives the rows with a cost in a new order at each call. Short runs of neighbours stay
 * together, which spares most cache misses; the rows must have been shuffled once beforehand.
 */
export function rowShuffler({ costs, seed }: Problem): () => Int32Array {
  const random = new Random(seed);
  const runs = new Int32Array(Math.ceil(costs.length / RUN)).map((_, run) => run * RUN);
  const order = new Int32Array(costs.length);
  return () => {
    let count = 0;
    for (const first of random.shuffle(runs)) {
      const turn = random.below(RUN);
      for (let at = 0; at < RUN; at++) {
        const row = first + (at ^ turn);
        if (row < costs.length && costs[row] > 0) order[count++] = row;
      }
    }
    return order.subarray(0, count);
  };
}

export function squaredRowLengths({ rows, offsets, values }: SparseMatrix): Float64Array {
  const lengths = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    let sum = 0;
    for (let entry = offsets[row], end = offsets[row + 1]; entry < end; entry++) sum += values[entry] * values[entry];
    lengths[row] = sum;
  }
  return lengths;
}

/**
 * The bias of a dual solver, which is free of the penalty except in an update. Within a pass it moves like the weight
 * of a small constant feature. Centring that weight's penalty on its new value after each pass (the method of
 * multipliers) removes the penalty in the limit.
 */
export class DualBias {
  readonly values: Float64Array;
  /** The constant feature's square. Any value gives the same answer, but a large one makes the bias jitter. */
  readonly freedom: number;
  private readonly pulls: Float64Array;
  private readonly isFree: boolean;

  constructor({ costs, start }: Problem, lengths: Float64Array, width: number) {
    let [totalCost, totalLength] = [0, 0];
    for (let row = 0; row < costs.length; row++) {
      totalCost += costs[row];
      totalLength += lengths[row];
    }
    this.values = Float64Array.from(start?.bias ?? new Float32Array(width));
    this.freedom = start ? 1 / start.biasPenalty : (0.03 * totalLength) / costs.length + 20 / totalCost;
    this.pulls = new Float64Array(width);
    this.isFree = !start;
  }

  add(score: number, step: number): void {
    this.values[score] += step * this.freedom;
    this.pulls[score] += step;
  }

  recentre(): void {
    for (let at = 0; at < this.values.length && this.isFree; at++) this.values[at] += this.freedom * this.pulls[at];
  }
}
