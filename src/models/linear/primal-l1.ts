// L1-penalized models by coordinate descent with Newton steps, a line search and shrinking (Yuan et al., 2010).
import { Random } from "../../math/random.ts";
import type { SparseMatrix } from "../../math/sparse.ts";
import type { Plane, Problem } from "./problem.ts";

const LINE_SEARCH = { mostSteps: 20, sufficientDecrease: 0.01 };
const TINY = 1e-12;
// A row's figures lie together, since a column visits its rows in scattered order.
const [SCORE, SLOPE, CURVATURE, LOSS, STRIDE] = [0, 1, 2, 3, 4];

/** Each row's score under the current weights, with its loss and that loss's derivatives. */
class Rows {
  private readonly figures: Float64Array;
  slope = 0;
  curvature = 0;

  constructor(
    private readonly columns: SparseMatrix,
    private readonly costs: Float32Array,
    private readonly signs: Int8Array,
    private readonly logistic: boolean,
  ) {
    this.figures = new Float64Array(costs.length * STRIDE);
    this.move(columns.rows - 1, 0);
  }

  /** Sets `slope` and `curvature` to the derivatives of the total loss by one weight. */
  differentiate(column: number): void {
    const { figures } = this;
    const { offsets, indices, values } = this.columns;
    let slope = 0;
    let curvature = TINY;
    for (let entry = offsets[column], end = offsets[column + 1]; entry < end; entry++) {
      const at = indices[entry] * STRIDE;
      slope += figures[at + SLOPE] * values[entry];
      curvature += figures[at + CURVATURE] * values[entry] * values[entry];
    }
    this.slope = slope;
    this.curvature = curvature;
  }

  /** Follows a change in one weight, and returns the change in the total loss. */
  move(column: number, step: number): number {
    const { figures, costs, signs, logistic } = this;
    const { offsets, indices, values } = this.columns;
    let change = 0;
    for (let entry = offsets[column], end = offsets[column + 1]; entry < end; entry++) {
      const row = indices[entry];
      const at = row * STRIDE;
      const cost = costs[row];
      figures[at + SCORE] += step * values[entry];
      const margin = signs[row] * figures[at + SCORE];
      change -= figures[at + LOSS];
      if (logistic) {
        const odds = Math.exp(-Math.abs(margin));
        const miss = (margin > 0 ? odds : 1) / (1 + odds);
        figures[at + SLOPE] = -signs[row] * cost * miss;
        figures[at + CURVATURE] = cost * miss * (1 - miss);
        figures[at + LOSS] = cost * (Math.log1p(odds) + Math.max(0, -margin));
      } else {
        // Written without a branch, which would be mispredicted for every other row.
        const pull = cost * (1 - margin + Math.abs(1 - margin));
        figures[at + SLOPE] = -signs[row] * pull;
        figures[at + CURVATURE] = 2 * cost * Number(margin < 1);
        figures[at + LOSS] = 0.5 * pull * (1 - margin);
      }
      change += figures[at + LOSS];
    }
    return change;
  }

  /** Takes the Newton step for the weight last differentiated, halved until it pays. Returns the new weight. */
  descend(column: number, weight: number): number {
    const { slope, curvature } = this;
    const target = weight - slope / curvature;
    let step = Math.sign(target) * Math.max(0, Math.abs(target) - 1 / curvature) - weight;
    if (Math.abs(step) < TINY) return weight;
    let promised = slope * step + Math.abs(weight + step) - Math.abs(weight);
    let change = this.move(column, step);
    for (let halving = 0; halving < LINE_SEARCH.mostSteps; halving++) {
      if (change + Math.abs(weight + step) - Math.abs(weight) <= LINE_SEARCH.sufficientDecrease * promised) break;
      step /= 2;
      promised /= 2;
      change += this.move(column, -step);
    }
    return weight + step;
  }
}

/**
 * For the squared hinge or the logistic loss. `problem.matrix` is transposed, one row per feature, and its last row
 * is all ones: the bias, which is penalized like a weight, as in LIBLINEAR.
 */
export function solvePrimalL1(problem: Problem, signs: Int8Array, logistic: boolean): Plane {
  const { matrix: columns, costs, maxEpochs } = problem;
  const random = new Random(problem.seed);
  const rows = new Rows(columns, costs, signs, logistic);
  const weights = new Float64Array(columns.rows);
  const order = new Int32Array(columns.rows).map((_, column) => column);
  const positives = signs.reduce((count, sign) => count + Number(sign > 0), 0);
  const tolerance = (problem.tolerance * Math.max(1, Math.min(positives, signs.length - positives))) / signs.length;
  let active = order.length;
  let firstViolation = 0;
  // A zero weight whose slope is this far inside the penalty's dead zone is set aside until the final check.
  let shelveMargin = Infinity;

  for (let epoch = 0; epoch < maxEpochs; epoch++) {
    random.shuffle(order.subarray(0, active));
    const checksAll = shelveMargin === Infinity;
    let violation = 0;
    let worst = 0;
    for (let at = 0; at < active; at++) {
      const column = order[at];
      const weight = weights[column];
      rows.differentiate(column);
      const excess = weight === 0 ? Math.abs(rows.slope) - 1 : Math.abs(rows.slope + Math.sign(weight));
      if (excess < -shelveMargin) {
        order[at--] = order[--active];
        order[active] = column;
      }
      if (excess <= 0) continue;
      violation += excess;
      worst = Math.max(worst, excess);
      weights[column] = rows.descend(column, weight);
    }
    if (epoch === 0) firstViolation = violation;
    const settled = violation <= tolerance * firstViolation;
    if (settled && checksAll) break;
    if (settled) active = order.length;
    shelveMargin = settled ? Infinity : worst / signs.length;
  }
  return { weights: new Float32Array(weights.subarray(0, -1)), bias: new Float32Array(weights.subarray(-1)) };
}
