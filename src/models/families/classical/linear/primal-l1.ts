// L1-penalized models by a proximal Newton method: each pass is coordinate descent on a quadratic stand-in for the
// loss, then one line search. Common words all lean the way the bias does, which makes plain coordinate descent
// crawl; here the bias follows every step at no cost, as if the columns were centred.
import { sigmoid } from "../../../../math/probability.ts";
import { Random } from "../../../../math/random.ts";
import type { Plane, Problem } from "./problem.ts";

const TINY = 1e-9;
const MOST_HALVINGS = 30;
/** Between full passes, only weights that are in use or whose slope nears the penalty's are visited. */
const WORKING_SET = { passes: 5, slope: 0.7 };

/** Functions of a row's margin. The curvature only steers the steps, and must stay above 0. */
interface Loss {
  value(margin: number): number;
  slope(margin: number): number;
  curvature(margin: number): number;
}

const SQUARED_HINGE: Loss = {
  value: (margin) => (margin < 1 ? (1 - margin) * (1 - margin) : 0),
  slope: (margin) => (margin < 1 ? 2 * (margin - 1) : 0),
  // Fades past the hinge instead of vanishing, since a step may bring the row back.
  curvature: (margin) => (margin < 1 ? 2 : 2 / (1 + 30 * (margin - 1))),
};

const LOGISTIC: Loss = {
  value: (margin) => Math.log1p(Math.exp(-Math.abs(margin))) + Math.max(0, -margin),
  slope: (margin) => -sigmoid(-margin),
  curvature: (margin) => Math.max(1e-4, sigmoid(margin) * sigmoid(-margin)),
};

class L1Descent {
  readonly weights: Float64Array;
  bias = 0;
  private readonly scores: Float64Array;
  /** Per row, side by side: the stand-in's slope, less the part that the bias's step adds, and its curvature. */
  private readonly standIn: Float64Array;
  private totalCurvature = 0;
  /** What the pass under way proposes. */
  private readonly proposed: Float64Array;
  private readonly scoreSteps: Float64Array;
  private biasStep = 0;
  /** Each weight's slope when it was last visited. */
  readonly slopes: Float32Array;

  constructor(
    private readonly problem: Problem,
    private readonly signs: Int8Array,
    private readonly loss: Loss,
  ) {
    [this.weights, this.proposed] = [0, 1].map(() => new Float64Array(problem.matrix.rows));
    [this.scores, this.scoreSteps] = [0, 1].map(() => new Float64Array(signs.length));
    this.standIn = new Float64Array(2 * signs.length);
    this.slopes = new Float32Array(problem.matrix.rows);
  }

  /** Returns how far these weights were from their optimality conditions, summed. */
  pass(columns: Int32Array): number {
    let violation = this.approximate();
    for (let at = 0; at < columns.length; at++) violation += this.visit(columns[at]);
    this.searchLine(columns);
    return violation;
  }

  private approximate(): number {
    const { scores, standIn, signs, loss } = this;
    const { costs } = this.problem;
    let slope = 0;
    let curvature = 0;
    for (let row = 0; row < scores.length; row++) {
      const margin = signs[row] * scores[row];
      standIn[2 * row] = costs[row] * signs[row] * loss.slope(margin);
      standIn[2 * row + 1] = costs[row] * loss.curvature(margin);
      slope += standIn[2 * row];
      curvature += standIn[2 * row + 1];
    }
    this.totalCurvature = curvature;
    this.biasStep = -slope / curvature;
    return Math.abs(slope);
  }

  private visit(column: number): number {
    const { standIn } = this;
    const { offsets, indices, values } = this.problem.matrix;
    const first = offsets[column];
    const end = offsets[column + 1];
    let slope = 0;
    let lean = 0;
    let curvature = 0;
    for (let entry = first; entry < end; entry++) {
      const at = 2 * indices[entry];
      const value = values[entry];
      const weighted = standIn[at + 1] * value;
      slope += standIn[at] * value;
      lean += weighted;
      curvature += weighted * value;
    }
    slope += this.biasStep * lean;
    curvature = curvature * (1 + TINY) + TINY - (lean * lean) / this.totalCurvature;
    const weight = this.weights[column];
    const target = weight - slope / curvature;
    this.slopes[column] = slope;
    this.proposed[column] = Math.sign(target) * Math.max(0, Math.abs(target) - 1 / curvature);
    const step = this.proposed[column] - weight;
    if (step === 0) return 0;
    for (let entry = first; entry < end; entry++) {
      const at = 2 * indices[entry];
      standIn[at] += step * values[entry] * standIn[at + 1];
    }
    this.biasStep -= (step * lean) / this.totalCurvature;
    return weight === 0 ? Math.abs(slope) - 1 : Math.abs(slope + Math.sign(weight));
  }

  /** Takes as much of the proposed step as lowers the true objective. */
  private searchLine(columns: Int32Array): void {
    const { scores, scoreSteps, standIn, weights, proposed, signs, loss } = this;
    const { costs } = this.problem;
    for (let row = 0; row < scores.length; row++) {
      const before = costs[row] * signs[row] * loss.slope(signs[row] * scores[row]);
      scoreSteps[row] = costs[row] > 0 ? (standIn[2 * row] - before) / standIn[2 * row + 1] + this.biasStep : 0;
    }
    const current = this.objective(columns, 0);
    let share = 1;
    for (let halving = 0; halving < MOST_HALVINGS && this.objective(columns, share) > current; halving++) share /= 2;
    for (let row = 0; row < scores.length; row++) scores[row] += share * scoreSteps[row];
    for (let at = 0; at < columns.length; at++) {
      weights[columns[at]] += share * (proposed[columns[at]] - weights[columns[at]]);
    }
    this.bias += share * this.biasStep;
  }

  private objective(columns: Int32Array, share: number): number {
    const { scores, scoreSteps, weights, proposed, signs, loss } = this;
    const { costs } = this.problem;
    let sum = 0;
    for (let row = 0; row < scores.length; row++) {
      sum += costs[row] * loss.value(signs[row] * (scores[row] + share * scoreSteps[row]));
    }
    for (let at = 0; at < columns.length; at++) {
      sum += Math.abs(weights[columns[at]] + share * (proposed[columns[at]] - weights[columns[at]]));
    }
    return sum;
  }
}

/** `problem.matrix` is transposed, one row per feature. The bias is free of the penalty. */
export function solvePrimalL1(problem: Problem, signs: Int8Array, logistic: boolean): Plane {
  const descent = new L1Descent(problem, signs, logistic ? LOGISTIC : SQUARED_HINGE);
  const { weights, slopes } = descent;
  const random = new Random(problem.seed);
  const everyColumn = new Int32Array(weights.length).map((_, column) => column);
  let working: Int32Array = everyColumn;
  for (let pass = 1; pass <= problem.maxEpochs; pass++) {
    const isFull = working === everyColumn;
    const violation = descent.pass(random.shuffle(working));
    if (isFull) working = everyColumn.filter((at) => weights[at] !== 0 || Math.abs(slopes[at]) > WORKING_SET.slope);
    // The penalty's own slope is 1, so the mean violation needs no other scale.
    const settled = violation <= problem.tolerance * (working.length + 1);
    if (settled && isFull) break;
    if (settled || pass % WORKING_SET.passes === 0) working = everyColumn;
  }
  return { weights: new Float32Array(weights), bias: Float32Array.of(descent.bias) };
}
