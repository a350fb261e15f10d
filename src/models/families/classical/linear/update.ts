// Keeps training a linear model without its old rows. They live on as a penalty on leaving the old weights, heavier
// for features that they said more about (a diagonal Laplace approximation). Rescaling the columns turns that into
// the plain L2 penalty that the solvers know.
import type { SparseMatrix } from "../../../../math/sparse.ts";
import type { Plane } from "./problem.ts";
import type { LinearSettings } from "./settings.ts";

/** The penalty on moving each feature's weights, and the bias. It starts at 1 and grows with the rows seen. */
export interface PriorPrecision {
  features: Float32Array;
  bias: number;
}

/** The second derivative of each loss, roughly averaged over the rows of a fitted model. */
const CURVATURE = { hinge: 1, "squared-hinge": 1, logistic: 0.2 };

export function addPrecision(
  before: PriorPrecision | undefined,
  { rows, columns, offsets, indices, values }: SparseMatrix,
  weights: Float32Array,
  { loss, c }: LinearSettings,
): PriorPrecision {
  const features = before?.features.slice() ?? new Float32Array(columns).fill(1);
  let bias = before?.bias ?? 1;
  for (let row = 0; row < rows; row++) {
    const curvature = CURVATURE[loss] * c * weights[row];
    for (let entry = offsets[row], end = offsets[row + 1]; entry < end; entry++) {
      features[indices[entry]] += curvature * values[entry] * values[entry];
    }
    bias += curvature;
  }
  return { features, bias };
}

/** The update as a problem with an even penalty, and the way back from its solution. */
export function rescaleForUpdate(matrix: SparseMatrix, old: Plane, precision: PriorPrecision) {
  const scales = precision.features.map(Math.sqrt);
  const scaleAt = (at: number) => scales[Math.floor(at / old.bias.length)];
  return {
    matrix: { ...matrix, values: matrix.values.map((value, entry) => value / scales[matrix.indices[entry]]) },
    start: {
      weights: old.weights.map((weight, at) => weight * scaleAt(at)),
      bias: old.bias,
      biasPenalty: precision.bias,
    },
    restore: ({ weights, bias }: Plane): Plane => ({
      weights: weights.map((weight, at) => weight / scaleAt(at)),
      bias,
    }),
  };
}
