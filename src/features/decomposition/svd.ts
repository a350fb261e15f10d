// The leading singular vectors by randomized subspace iteration (Halko, Martinsson and Tropp, 2011), and PCA on top.
import { EigenvalueDecomposition, Matrix as SmallMatrix } from "ml-matrix";
import { whitener } from "../../math/cholesky.ts";
import { Random } from "../../math/random.ts";
import { multiplyDense, type SparseMatrix, transpose } from "../../math/sparse.ts";
import { type Matrix, matrixOf, type Products, withProducts } from "../../tensor/matrices.ts";
import type { RuntimeOptions } from "../../tensor/runtime.ts";
import type { Projection } from "./projection.ts";

const EXTRA_DIRECTIONS = 10;
const ITERATIONS = 5;
/** A squared length below this share of the total is rounding in single precision. */
const NEGLIGIBLE = 1e-6;

export interface DecompositionOptions extends RuntimeOptions {
  seed: number;
}

/** The components are orthonormal and strongest first. Any beyond the matrix's rank are zero. */
export interface Decomposition extends Projection {
  singularValues: Float32Array;
}

/** A matrix X, known only by its products. */
interface Operator {
  columns: number;
  times(right: Matrix): Matrix | Promise<Matrix>;
  transposedTimes(right: Matrix): Matrix | Promise<Matrix>;
}

const trace = ({ data, shape: [size] }: Matrix) => data.reduce((sum, x, at) => (at % (size + 1) ? sum : sum + x), 0);

async function orthonormal(basis: Matrix, { times, transposedTimes }: Products): Promise<Matrix> {
  const gram = await transposedTimes(basis, basis);
  const size = basis.shape[1];
  return times(basis, matrixOf(whitener(gram.data, size, NEGLIGIBLE * trace(gram) || 1), size));
}

async function decompose(x: Operator, count: number, seed: number, products: Products): Promise<Decomposition> {
  const size = Math.min(count + EXTRA_DIRECTIONS, x.columns);
  const random = new Random(seed);
  let basis = matrixOf(
    new Float32Array(x.columns * size).map(() => random.uniform(-1, 1)),
    size,
  );
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const scores = await orthonormal(await x.times(basis), products);
    basis = await orthonormal(await x.transposedTimes(scores), products);
  }
  basis = await orthonormal(basis, products);

  const scores = await x.times(basis);
  const gram = SmallMatrix.from1DArray(size, size, (await products.transposedTimes(scores, scores)).data);
  const { realEigenvalues: rising, eigenvectorMatrix } = new EigenvalueDecomposition(gram, { assumeSymmetric: true });
  const singularValues = new Float32Array(count);
  const rotation = new Float32Array(size * count);
  for (let component = 0; component < Math.min(count, size); component++) {
    const position = size - 1 - component;
    if (rising[position] <= NEGLIGIBLE * rising[size - 1]) break;
    singularValues[component] = Math.sqrt(rising[position]);
    for (let at = 0; at < size; at++) rotation[at * count + component] = eigenvectorMatrix.get(at, position);
  }
  const { data: weights } = await products.times(basis, matrixOf(rotation, count));
  return { weights: withFixedSigns(weights, count), bias: new Float32Array(count), singularValues };
}

/** Makes each component's largest weight positive, as scikit-learn does. */
function withFixedSigns(weights: Float32Array, count: number): Float32Array {
  const largest = new Float32Array(count);
  for (let at = 0; at < weights.length; at++) {
    if (Math.abs(weights[at]) > Math.abs(largest[at % count])) largest[at % count] = weights[at];
  }
  return weights.map((weight, at) => (largest[at % count] < 0 ? -weight : weight));
}

/** The `count` leading right singular vectors of a sparse matrix, which is not centred. */
export function truncatedSvd(matrix: SparseMatrix, count: number, options: DecompositionOptions) {
  const productWith = (left: SparseMatrix) => (right: Matrix) =>
    matrixOf(multiplyDense(left, right.data, right.shape[1]), right.shape[1]);
  const x = { columns: matrix.columns, times: productWith(matrix), transposedTimes: productWith(transpose(matrix)) };
  return withProducts(options, (products) => decompose(x, count, options.seed, products));
}

/** The `count` leading principal components of dense rows. With `whiten`, each has variance 1 over those rows. */
export function principalComponents(
  { data, shape }: Matrix,
  count: number,
  options: DecompositionOptions & { whiten?: boolean },
): Promise<Decomposition> {
  const [rows, columns] = shape;
  const means = new Float64Array(columns);
  for (let at = 0; at < data.length; at++) means[at % columns] += data[at] / rows;
  const centred = { data: data.map((value, at) => value - means[at % columns]), shape };
  return withProducts(options, async (products) => {
    const x: Operator = {
      columns,
      times: (right) => products.times(centred, right),
      transposedTimes: (right) => products.transposedTimes(centred, right),
    };
    const { weights, bias, singularValues } = await decompose(x, count, options.seed, products);
    const scales = singularValues.map((value) => (options.whiten && value ? Math.sqrt(rows) / value : 1));
    for (let at = 0; at < weights.length; at++) {
      weights[at] *= scales[at % count];
      bias[at % count] -= means[Math.floor(at / count)] * weights[at];
    }
    return { weights, bias, singularValues };
  });
}

/** `project` for dense rows, on the runtime. */
export async function projectDense(rows: Matrix, { weights, bias }: Projection, products: Products): Promise<Matrix> {
  const { data, shape } = await products.times(rows, matrixOf(weights, bias.length));
  return { data: data.map((value, at) => value + bias[at % bias.length]), shape };
}
