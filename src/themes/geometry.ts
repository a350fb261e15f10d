// Sums, lengths and similarities of sentence vectors, one to a row.
import { type Matrix, matrixOf, type Products } from "../tensor/matrices.ts";

export const rowOf = ({ data, shape: [, width] }: Matrix, row: number) => data.subarray(row * width, (row + 1) * width);

export function dot(a: Float32Array, b: Float32Array): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}

export function addScaled(total: Float32Array, vector: Float32Array, factor: number): void {
  for (let at = 0; at < vector.length; at++) total[at] += factor * vector[at];
}

/** Scales it to length 1, in place. */
export function normalize(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  for (let at = 0; at < vector.length; at++) vector[at] /= length;
  return vector;
}

/** The direction of the vectors' weighted sum. */
export function meanDirection(vectors: readonly Float32Array[], weights?: readonly number[]): Float32Array {
  const total = new Float32Array(vectors[0].length);
  for (const [at, vector] of vectors.entries()) addScaled(total, vector, weights?.[at] ?? 1);
  return normalize(total);
}

export function transposed({ data, shape: [rows, columns] }: Matrix): Matrix {
  const turned = new Float32Array(data.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) turned[column * rows + row] = data[row * columns + column];
  }
  return matrixOf(turned, rows);
}

/** Each row of `a` times each row of `b`. */
export const similarities = (products: Products, a: Matrix, b: Matrix) => products.times(a, transposed(b));

export function argMax(values: Float32Array): number {
  let best = 0;
  for (let at = 1; at < values.length; at++) if (values[at] > values[best]) best = at;
  return best;
}

const ROWS_AT_ONCE = 512;

/** The places of the `count` highest values above `floor`. */
function highest(values: Float32Array, count: number, floor: number): number[] {
  const places: number[] = [];
  for (let at = 0; at < values.length; at++) {
    if (values[at] <= floor) continue;
    let rank = places.length;
    for (; rank > 0 && values[places[rank - 1]] < values[at]; rank--) places[rank] = places[rank - 1];
    places[rank] = at;
    if (places.length > count) floor = values[places.pop() as number];
  }
  return places;
}

/**
 * Averages each vector with its nearest neighbours, twice over, which keeps what they share and evens out their wording.
 * A neighbour counts by how far its similarity is above `floor`, so a vector with none that is like it stays as it is.
 */
export async function smoothed(products: Products, vectors: Matrix, count: number, floor: number): Promise<Matrix> {
  const [rows, width] = vectors.shape;
  const all = transposed(vectors);
  const neighbours: { rows: number[]; weights: number[] }[] = [];
  for (let first = 0; first < rows; first += ROWS_AT_ONCE) {
    const block = matrixOf(vectors.data.subarray(first * width, (first + ROWS_AT_ONCE) * width), width);
    const near = await products.times(block, all);
    for (let at = 0; at < block.shape[0]; at++) {
      const row = rowOf(near, at);
      const nearest = highest(row, count + 1, floor);
      neighbours.push({ rows: nearest, weights: nearest.map((other) => row[other] - floor) });
    }
  }
  const averaged = (from: Matrix) => {
    const result = matrixOf(new Float32Array(from.data.length), width);
    for (const [row, near] of neighbours.entries()) {
      const total = rowOf(result, row);
      for (const [at, other] of near.rows.entries()) addScaled(total, rowOf(from, other), near.weights[at]);
      normalize(total);
    }
    return result;
  };
  return averaged(averaged(vectors));
}
