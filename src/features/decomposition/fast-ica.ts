// Hyvärinen's FastICA: the parallel form, with tanh as the contrast.
import { EigenvalueDecomposition, Matrix as SmallMatrix } from "ml-matrix";
import { Random } from "../../math/random.ts";
import { Graph } from "../../tensor/graph.ts";
import { type Matrix, matrixOf, repeatable, withProducts } from "../../tensor/matrices.ts";
import { tanh } from "../../tensor/ops/activations.ts";
import { mean, mul, oneMinus, sub } from "../../tensor/ops/arithmetic.ts";
import { matmul } from "../../tensor/ops/products.ts";
import { compile } from "../../tensor/program.ts";
import type { Projection } from "./projection.ts";
import { type DecompositionOptions, principalComponents, projectDense } from "./svd.ts";

const MOST_ITERATIONS = 200;
const TOLERANCE = 1e-4;

/** The nearest matrix with orthonormal columns: W (WᵀW)^-½. */
function decorrelated(unmixing: SmallMatrix): SmallMatrix {
  const gram = unmixing.transpose().mmul(unmixing);
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(gram, { assumeSymmetric: true });
  const scales = realEigenvalues.map((value) => 1 / Math.sqrt(Math.max(value, Number.EPSILON)));
  return unmixing.mmul(eigenvectorMatrix.clone().mulRowVector(scales).mmul(eigenvectorMatrix.transpose()));
}

const asFeed = (matrix: SmallMatrix) => matrixOf(Float32Array.from(matrix.to1DArray()), matrix.columns);

/** The rotation of white rows that makes their columns least Gaussian. */
async function findRotation(white: Matrix, options: DecompositionOptions): Promise<Matrix> {
  const [rows, size] = white.shape;
  const graph = new Graph();
  const x = graph.input("white", white.shape);
  const current = graph.input("unmixing", [size, size]);
  const contrast = tanh(matmul(x, current));
  const slopes = oneMinus(mean(mul(contrast, contrast), 0));
  const update = sub(matmul(x, contrast, { transposeA: true, scale: 1 / rows }), mul(current, slopes));
  const program = await compile([update], repeatable(options));

  const random = new Random(options.seed);
  let unmixing = decorrelated(SmallMatrix.rand(size, size, { random: () => random.normal() }));
  for (let iteration = 0, change = 1; iteration < MOST_ITERATIONS && change > TOLERANCE; iteration++) {
    const [values] = await program.run({ white, unmixing: asFeed(unmixing) });
    const next = decorrelated(SmallMatrix.from1DArray(size, size, values));
    const cosines = SmallMatrix.mul(next, unmixing).sum("column");
    change = Math.max(...cosines.map((cosine) => 1 - Math.abs(cosine)));
    unmixing = next;
  }
  await program.release();
  return asFeed(unmixing);
}

/** Up to `count` independent components of dense rows, each with mean 0 and variance 1, in no set order or sign. */
export async function independentComponents(
  rows: Matrix,
  count: number,
  options: DecompositionOptions,
): Promise<Projection> {
  const principal = await principalComponents(rows, count, { ...options, whiten: true });
  // Directions without variance would never settle.
  const rank = Math.max(1, principal.singularValues.filter(Boolean).length);
  const weights = principal.weights.filter((_, at) => at % count < rank);
  const bias = principal.bias.slice(0, rank);
  return withProducts(options, async (products) => {
    const rotation = await findRotation(await projectDense(rows, { weights, bias }, products), options);
    const rotated = async (values: Float32Array) => (await products.times(matrixOf(values, rank), rotation)).data;
    return { weights: await rotated(weights), bias: await rotated(bias) };
  });
}
