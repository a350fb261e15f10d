// The L2-penalized SVM by dual coordinate descent with shrinking (Hsieh et al., 2008).
import { Random } from "../../math/random.ts";
import type { SparseMatrix } from "../../math/sparse.ts";
import { type Plane, type Problem, rowsWithCost, squaredRowLengths } from "./problem.ts";

function dotRow({ offsets, indices, values }: SparseMatrix, row: number, weights: Float32Array): number {
  let sum = 0;
  for (let entry = offsets[row], end = offsets[row + 1]; entry < end; entry++) {
    sum += weights[indices[entry]] * values[entry];
  }
  return sum;
}

function addRow({ offsets, indices, values }: SparseMatrix, row: number, factor: number, weights: Float32Array): void {
  for (let entry = offsets[row], end = offsets[row + 1]; entry < end; entry++) {
    weights[indices[entry]] += factor * values[entry];
  }
}

/** `signs` is 1 or -1 per row. The bias is penalized like a weight, as in LIBLINEAR. */
export function solveDualSvm(problem: Problem, signs: Int8Array, squared: boolean): Plane {
  const { matrix, costs, tolerance, maxEpochs, start } = problem;
  const random = new Random(problem.seed);
  const weights = start?.weights.slice() ?? new Float32Array(matrix.columns);
  const biasFreedom = 1 / (start?.biasPenalty ?? 1);
  const lengths = squaredRowLengths(matrix);
  const duals = new Float64Array(matrix.rows);
  const order = rowsWithCost(costs);
  let bias = start?.bias[0] ?? 0;
  let active = order.length;
  // A row at a bound whose gradient lies beyond the last epoch's extremes is set aside until the final check.
  let shelveAbove = Infinity;
  let shelveBelow = -Infinity;

  for (let epoch = 0; epoch < maxEpochs; epoch++) {
    random.shuffle(order.subarray(0, active));
    let highest = 0;
    let lowest = 0;
    for (let at = 0; at < active; at++) {
      const row = order[at];
      const dual = duals[row];
      const ridge = squared ? 0.5 / costs[row] : 0;
      const ceiling = squared ? Infinity : costs[row];
      const gradient = signs[row] * (dotRow(matrix, row, weights) + bias) - 1 + dual * ridge;
      if ((dual === 0 && gradient >= 0) || (dual === ceiling && gradient <= 0)) {
        if (gradient > shelveAbove || gradient < shelveBelow) {
          order[at--] = order[--active];
          order[active] = row;
        }
        continue;
      }
      highest = Math.max(highest, gradient);
      lowest = Math.min(lowest, gradient);
      duals[row] = Math.min(ceiling, Math.max(0, dual - gradient / (lengths[row] + biasFreedom + ridge)));
      const step = signs[row] * (duals[row] - dual);
      addRow(matrix, row, step, weights);
      bias += step * biasFreedom;
    }
    const settled = highest - lowest <= tolerance;
    if (settled && active === order.length) break;
    if (settled) active = order.length;
    shelveAbove = settled || highest === 0 ? Infinity : highest;
    shelveBelow = settled || lowest === 0 ? -Infinity : lowest;
  }
  return { weights, bias: Float32Array.of(bias) };
}
