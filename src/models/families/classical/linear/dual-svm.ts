// The L2-penalized SVM by dual coordinate descent with shrinking (Hsieh et al., 2008).
import type { SparseMatrix } from "../../../../math/sparse.ts";
import { DualBias, type Plane, type Problem, rowShuffler, squaredRowLengths } from "./problem.ts";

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

/** A row this far outside the margin is set aside until the next full pass. */
const SHRINKING = { gradient: 0.3, passes: 5 };

/** `signs` is 1 or -1 per row. */
export function solveDualSvm(problem: Problem, signs: Int8Array, squared: boolean): Plane {
  const { matrix, costs, tolerance, maxEpochs, start } = problem;
  const shuffledRows = rowShuffler(problem);
  const weights = start?.weights.slice() ?? new Float32Array(matrix.columns);
  const lengths = squaredRowLengths(matrix);
  const bias = new DualBias(problem, lengths, 1);
  const duals = new Float64Array(matrix.rows);
  const shelved = new Uint8Array(matrix.rows);

  /** Returns the root mean square of the projected gradients of the rows that moved. */
  const pass = (order: Int32Array): number => {
    let squares = 0;
    let moved = 0;
    for (let at = 0; at < order.length; at++) {
      const row = order[at];
      if (shelved[row]) continue;
      const dual = duals[row];
      const ridge = squared ? 0.5 / costs[row] : 0;
      const ceiling = squared ? Infinity : costs[row];
      const gradient = signs[row] * (dotRow(matrix, row, weights) + bias.values[0]) - 1 + dual * ridge;
      if (gradient >= 0 ? dual === 0 : dual === ceiling) {
        if (Math.abs(gradient) > SHRINKING.gradient) shelved[row] = 1;
        continue;
      }
      squares += gradient * gradient;
      moved++;
      duals[row] = Math.min(ceiling, Math.max(0, dual - gradient / (lengths[row] + bias.freedom + ridge)));
      const step = signs[row] * (duals[row] - dual);
      addRow(matrix, row, step, weights);
      bias.add(0, step);
    }
    return Math.sqrt(squares / (moved || 1));
  };

  for (let epoch = 1, isFull = true; epoch <= maxEpochs; epoch++) {
    const settled: boolean = pass(shuffledRows()) <= tolerance;
    if (settled && isFull) break;
    bias.recentre();
    isFull = settled || epoch % SHRINKING.passes === 0;
    if (isFull) shelved.fill(0);
  }
  return { weights, bias: new Float32Array(bias.values) };
}
