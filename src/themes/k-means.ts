// Weighted k-means by Lloyd's algorithm, started by greedy k-means++ (Arthur and Vassilvitskii, 2007).
import type { Random } from "../math/random.ts";
import { type Matrix, matrixOf, type Products, stackRows } from "../tensor/matrices.ts";
import { addScaled, dot, rowOf, similarities } from "./geometry.ts";

export interface Points {
  vectors: Matrix;
  weights: readonly number[];
}

export interface Clustering {
  centres: Matrix;
  /** Each point's cluster. */
  labels: Int32Array;
  /** The weighted sum of the squared distances to the centres. */
  inertia: number;
}

const MOST_ROUNDS = 40;

const squaredLengths = (matrix: Matrix) =>
  Float32Array.from({ length: matrix.shape[0] }, (_, row) => dot(rowOf(matrix, row), rowOf(matrix, row)));

/** Gives a table of the squared distances from each point to each of some centres. */
function distancesFrom(products: Products, vectors: Matrix) {
  const lengths = squaredLengths(vectors);
  return async (centres: Matrix): Promise<Float32Array> => {
    const { data } = await similarities(products, vectors, centres);
    const others = squaredLengths(centres);
    for (let row = 0, at = 0; row < lengths.length; row++) {
      for (let centre = 0; centre < others.length; centre++, at++) {
        data[at] = Math.max(0, lengths[row] + others[centre] - 2 * data[at]);
      }
    }
    return data;
  };
}

function drawByWeight(weights: readonly number[], random: Random): number {
  let left = random.uniform() * weights.reduce((total, weight) => total + weight);
  let point = 0;
  for (; point < weights.length - 1 && left >= weights[point]; point++) left -= weights[point];
  return point;
}

async function firstCentres(products: Products, { vectors, weights }: Points, count: number, random: Random) {
  const distancesTo = distancesFrom(products, vectors);
  const chosen: Float32Array[] = [];
  let costs = weights.map(() => Infinity);
  while (chosen.length < count) {
    const tries = chosen.length ? 2 + Math.floor(Math.log(count)) : 1;
    const drawn = Array.from({ length: tries }, () =>
      rowOf(vectors, drawByWeight(chosen.length ? costs : weights, random)),
    );
    const distances = await distancesTo(stackRows(drawn, vectors.shape[1]));
    const outcomes = drawn.map((_, at) =>
      costs.map((cost, row) => Math.min(cost, weights[row] * distances[row * tries + at])),
    );
    const totals = outcomes.map((each) => each.reduce((total, cost) => total + cost));
    const best = totals.indexOf(Math.min(...totals));
    chosen.push(drawn[best]);
    costs = outcomes[best];
  }
  return stackRows(chosen, vectors.shape[1]);
}

/** A cluster that loses all its points keeps its centre. */
export async function lloyd(products: Products, { vectors, weights }: Points, start: Matrix): Promise<Clustering> {
  const [count, width] = start.shape;
  const distancesTo = distancesFrom(products, vectors);
  const [centres, sums] = [start.data.slice(), new Float32Array(count * width)].map((data) => matrixOf(data, width));
  const [masses, sizes] = [new Float64Array(count), new Int32Array(count)];
  const labels = new Int32Array(weights.length).fill(-1);
  const add = (row: number, sign: number) => {
    addScaled(rowOf(sums, labels[row]), rowOf(vectors, row), sign * weights[row]);
    masses[labels[row]] += sign * weights[row];
    sizes[labels[row]] += sign;
  };
  for (let round = 1; ; round++) {
    const distances = await distancesTo(centres);
    let [inertia, moved] = [0, false];
    for (let row = 0, first = 0; row < labels.length; row++, first += count) {
      let nearest = 0;
      for (let at = 1; at < count; at++) if (distances[first + at] < distances[first + nearest]) nearest = at;
      inertia += weights[row] * distances[first + nearest];
      if (nearest === labels[row]) continue;
      if (labels[row] >= 0) add(row, -1);
      labels[row] = nearest;
      add(row, 1);
      moved = true;
    }
    if (!moved || round === MOST_ROUNDS) return { centres, labels, inertia };
    for (let at = 0; at < count; at++) {
      if (sizes[at]) addScaled(rowOf(centres, at).fill(0), rowOf(sums, at), 1 / masses[at]);
    }
  }
}

/** The tightest clustering from several starts. */
export async function kMeans(products: Products, points: Points, count: number, random: Random, starts = 1) {
  const runs = [];
  while (runs.length < starts)
    runs.push(await lloyd(products, points, await firstCentres(products, points, count, random)));
  return runs.reduce((best, run) => (run.inertia < best.inertia ? run : best));
}
