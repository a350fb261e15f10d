// A kernel extreme learning machine: ridge regression on an RBF kernel, f(x) = k(x, X)(K + I/C)⁻¹T.

import { solveSymmetric, whitener } from "../../../../math/cholesky.ts";
import type { SparseMatrix } from "../../../../math/sparse.ts";
import { feedTable } from "../../../../tensor/batches.ts";
import { Graph, type Tensor } from "../../../../tensor/graph.ts";
import { type Matrix, matrixOf, repeatable, withProducts } from "../../../../tensor/matrices.ts";
import { mul } from "../../../../tensor/ops/arithmetic.ts";
import { matmul } from "../../../../tensor/ops/products.ts";
import { compile } from "../../../../tensor/program.ts";
import type { RunOptions } from "../../../options.ts";
import { type Kernel, rbfKernel } from "./kernel.ts";

/** Added to the landmarks' kernel, whose diagonal is 1: above single precision's rounding, and far below the data. */
const FLOOR_PER_LANDMARK = 1e-7;

/** Plain data. */
export interface Machine {
  centres: SparseMatrix;
  gamma: number;
  /** Row-major: one row per centre, one column per output. */
  coefficients: Float32Array;
}

export interface Problem {
  matrix: SparseMatrix;
  /** What each row should score. */
  wanted: Matrix;
  rowWeights: Float32Array;
  gamma: number;
  c: number;
}

async function openOutput(kernel: Kernel, output: Tensor, options: RunOptions) {
  const program = await compile([output], options);
  const width = Number(output.shape[1]);
  async function run(matrix: SparseMatrix): Promise<Float32Array> {
    const results = new Float32Array(matrix.rows * width);
    for (const { rows, feeds } of kernel.blocks(matrix)) results.set((await program.run(feeds))[0], rows[0] * width);
    return results;
  }
  return { run, release: program.release };
}

async function selfSimilarities(kernel: Kernel, centres: SparseMatrix, options: RunOptions): Promise<Float32Array> {
  const { run, release } = await openOutput(kernel, kernel.similarities, repeatable(options));
  return run(centres).finally(release);
}

/** `run` gives each row's scores, row-major. */
export function openMachine({ centres, gamma, coefficients }: Machine, options: RunOptions) {
  const kernel = rbfKernel(centres, gamma);
  const weights = kernel.similarities.graph.constant(coefficients, [centres.rows, coefficients.length / centres.rows]);
  return openOutput(kernel, matmul(kernel.similarities, weights), options);
}

/** Every row is a centre. Time grows with the cube of the rows. */
export async function fitExact({ matrix, wanted, rowWeights, gamma, c }: Problem, options: RunOptions) {
  const size = matrix.rows;
  const system = new Float64Array(await selfSimilarities(rbfKernel(matrix, gamma), matrix, options));
  for (let row = 0; row < size; row++) system[row * size + row] += 1 / (c * rowWeights[row]);
  return { centres: matrix, gamma, coefficients: solveSymmetric(system, size, wanted.data) } satisfies Machine;
}

/** Nyström's approximation: ridge regression on whitened similarities to `centres`. Time grows with the rows. */
export async function fitNystrom(problem: Problem, centres: SparseMatrix, options: RunOptions): Promise<Machine> {
  const { matrix, wanted, rowWeights, gamma, c } = problem;
  const [size, outputs] = [centres.rows, wanted.shape[1]];
  const kernel = rbfKernel(centres, gamma);
  const whitening = whitener(await selfSimilarities(kernel, centres, options), size, FLOOR_PER_LANDMARK * size);

  const measure = await compile([kernel.similarities], repeatable(options));
  // These products hold nearly all the work. With one side constant or transposed, they sum alike on any threads.
  const graph = new Graph();
  const similarities = graph.input("similarities", ["rows", size]);
  const scales = graph.input("scales", ["rows", 1]);
  const features = mul(matmul(similarities, graph.constant(whitening, [size, size])), scales);
  const scaledWanted = mul(graph.input("wanted", ["rows", outputs]), scales);
  const blockSums = [features, scaledWanted].map((right) => matmul(features, right, { transposeA: true }));
  const program = await compile(blockSums, options);

  const [system, right] = [new Float64Array(size * size), new Float64Array(size * outputs)];
  const roots = rowWeights.map(Math.sqrt);
  for (const { rows, feeds } of kernel.blocks(matrix)) {
    const own = { scales: feedTable(roots, 1, rows), wanted: feedTable(wanted.data, outputs, rows) };
    const [measured] = await measure.run(feeds);
    const sums = await program.run({ ...own, similarities: matrixOf(measured, size) });
    [system, right].forEach((total, part) => {
      for (let at = 0; at < total.length; at++) total[at] += sums[part][at];
    });
    options.onProgress?.({ stage: "Fitting the kernel machine", done: rows[0] + rows.length, total: matrix.rows });
  }
  await Promise.all([measure.release(), program.release()]);

  for (let at = 0; at < size; at++) system[at * size + at] += 1 / c;
  const solution = matrixOf(solveSymmetric(system, size, right), outputs);
  const { data } = await withProducts(options, ({ times }) => times(matrixOf(whitening, size), solution));
  return { centres, gamma, coefficients: data };
}
