// The RBF kernel between rows and a fixed set of centres, a block of rows at a time.
import { entryCount, type SparseMatrix, takeRows, toDense, transpose } from "../../../../math/sparse.ts";
import { type Feeds, Graph, type Tensor } from "../../../../tensor/graph.ts";
import { matrixOf } from "../../../../tensor/matrices.ts";
import { exp } from "../../../../tensor/ops/activations.ts";
import { mul, sub } from "../../../../tensor/ops/arithmetic.ts";
import { matmul } from "../../../../tensor/ops/products.ts";

const BLOCK_ROWS = 1024;
/** Centres with a smaller share of entries are quicker to multiply as they are than as a dense table. */
const DENSE_SHARE = 0.1;

export interface Kernel {
  /** [rows, centres]: exp(-gamma × squared distance). */
  similarities: Tensor;
  /** Cuts a matrix into blocks, each with the feeds that `similarities` needs. */
  blocks(matrix: SparseMatrix): Generator<{ rows: Int32Array; feeds: Feeds }>;
}

function squaredLengths({ rows, offsets, values }: SparseMatrix): Float32Array {
  return new Float32Array(rows).map((_, row) => {
    let sum = 0;
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) sum += values[entry] ** 2;
    return sum;
  });
}

/** The sum of the columns' variances: half the mean squared distance between two rows. */
export function totalVariance(matrix: SparseMatrix): number {
  const means = new Float64Array(matrix.columns);
  for (let entry = 0; entry < entryCount(matrix); entry++) {
    means[matrix.indices[entry]] += matrix.values[entry] / matrix.rows;
  }
  const meanSquare = squaredLengths(matrix).reduce((sum, length) => sum + length, 0) / matrix.rows;
  return means.reduce((rest, mean) => rest - mean * mean, meanSquare);
}

function sparseProduct(left: SparseMatrix, right: SparseMatrix): Float32Array {
  const product = new Float32Array(left.rows * right.columns);
  for (let row = 0, start = 0; row < left.rows; row++, start += right.columns) {
    for (let entry = left.offsets[row]; entry < left.offsets[row + 1]; entry++) {
      const [inner, value] = [left.indices[entry], left.values[entry]];
      for (let other = right.offsets[inner]; other < right.offsets[inner + 1]; other++) {
        product[start + right.indices[other]] += value * right.values[other];
      }
    }
  }
  return product;
}

/** Each row's dot product with each centre: in the graph when the centres are dense, and fed to it when they are not. */
function dotProducts(graph: Graph, centres: SparseMatrix): { dots: Tensor; feed(block: SparseMatrix): Feeds } {
  const { rows: count, columns } = centres;
  const turned = transpose(centres);
  if (entryCount(centres) < DENSE_SHARE * count * columns) {
    const feed = (block: SparseMatrix) => ({ dots: matrixOf(sparseProduct(block, turned), count) });
    return { dots: graph.input("dots", ["rows", count]), feed };
  }
  const dots = matmul(graph.input("block", ["rows", columns]), graph.constant(toDense(turned), [columns, count]));
  return { dots, feed: (block) => ({ block: matrixOf(toDense(block), columns) }) };
}

export function rbfKernel(centres: SparseMatrix, gamma: number): Kernel {
  const graph = new Graph();
  const { dots, feed } = dotProducts(graph, centres);
  const closeness = sub(
    sub(mul(dots, 2), graph.constant(squaredLengths(centres))),
    graph.input("lengths", ["rows", 1]),
  );
  return {
    similarities: exp(mul(closeness, gamma)),
    *blocks(matrix) {
      for (let first = 0; first < matrix.rows; first += BLOCK_ROWS) {
        const rows = new Int32Array(Math.min(BLOCK_ROWS, matrix.rows - first)).map((_, at) => first + at);
        const block = takeRows(matrix, rows);
        yield { rows, feeds: { ...feed(block), lengths: matrixOf(squaredLengths(block), 1) } };
      }
    },
  };
}
