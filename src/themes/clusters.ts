import type { Random } from "../math/random.ts";
import { sum } from "../math/sum.ts";
import { stackRows } from "../tensor/matrices.ts";
import type { Corpus } from "./corpus.ts";
import { dot, meanDirection, rowOf } from "./geometry.ts";
import { kMeans } from "./k-means.ts";

export interface Cluster {
  /** Its passages. */
  rows: number[];
  weight: number;
  /** Of length 1. */
  centre: Float32Array;
  /** Its passages' mean similarity to the centre. */
  coherence: number;
}

const STARTS = 3;

export function clusterOf({ vectors }: Corpus, rows: number[], weights: readonly number[]): Cluster {
  const [own, ownWeights] = [rows.map((row) => rowOf(vectors, row)), rows.map((row) => weights[row])];
  const centre = meanDirection(own, ownWeights);
  return {
    rows,
    weight: sum(ownWeights),
    centre,
    coherence: sum(own.map((vector) => dot(vector, centre))) / rows.length,
  };
}

/** Shares the passages in `rows` out among at most `count` clusters. */
export async function clustersOf(
  corpus: Corpus,
  rows: number[],
  weights: readonly number[],
  count: number,
  random: Random,
) {
  const vectors = stackRows(
    rows.map((row) => rowOf(corpus.vectors, row)),
    corpus.vectors.shape[1],
  );
  const points = { vectors, weights: rows.map((row) => weights[row]) };
  const { labels } = await kMeans(corpus.products, points, count, random, STARTS);
  const members = Array.from({ length: count }, (): number[] => []);
  for (const [point, row] of rows.entries()) members[labels[point]].push(row);
  return members.filter(({ length }) => length).map((own) => clusterOf(corpus, own, weights));
}
