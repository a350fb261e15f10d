// Word vectors made small: clusters, and their first principal components.
import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { argmax } from "../../../src/math/probability.ts";
import type { Random } from "../../../src/math/random.ts";
import { BRANCH_BITS } from "../../../src/models/aspects/fast/lexicon.ts";

const LEVELS = 4;
const ROUNDS = 8;

function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

function unit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

function total(vectors: Float32Array[], width: number): Float32Array {
  const sum = new Float32Array(width);
  for (const vector of vectors) for (let at = 0; at < width; at++) sum[at] += vector[at];
  return sum;
}

/** Centred, and of length one. */
export function standardized(vectors: Float32Array[]): Float32Array[] {
  const sum = total(vectors, vectors[0].length);
  return vectors.map((vector) => unit(vector.map((value, at) => value - sum[at] / vectors.length)));
}

/** Each word's path down a tree that spherical k-means grows, one level at a time. */
export function clusterPaths(vectors: Float32Array[], random: Random): Uint16Array {
  const paths = new Uint16Array(vectors.length);
  const divide = (rows: number[], level: number) => {
    if (level === LEVELS || rows.length === 0) return;
    let centres = Array.from({ length: 1 << BRANCH_BITS }, () => vectors[random.pick(rows)]);
    let groups: number[][] = [];
    for (let round = 0; round < ROUNDS; round++) {
      groups = centres.map(() => []);
      for (const row of rows) groups[argmax(centres.map((centre) => dot(centre, vectors[row])))].push(row);
      const members = groups.map((group) => group.map((row) => vectors[row]));
      centres = members.map((group) => unit(total(group, vectors[0].length)));
    }
    groups.forEach((group, branch) => {
      for (const row of group) paths[row] = (paths[row] << BRANCH_BITS) | branch;
      divide(group, level + 1);
    });
  };
  divide([...vectors.keys()], 0);
  return paths;
}

/** Every vector on the first `width` principal axes of `sample`, with unit variance. */
export function principalComponents(vectors: Float32Array[], sample: Float32Array[], width: number): Float32Array[] {
  const table = new Matrix(sample.map((vector) => [...vector]));
  const covariance = table.transpose().mmul(table).div(sample.length);
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(covariance, { assumeSymmetric: true });
  const axes = realEigenvalues
    .map((variance, at) => Float32Array.from(eigenvectorMatrix.getColumn(at), (value) => value / Math.sqrt(variance)))
    .slice(-width);
  return vectors.map((vector) => Float32Array.from(axes, (axis) => dot(axis, vector)));
}
