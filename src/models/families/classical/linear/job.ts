// Picks the solver for a linear model, and cuts its fits into tasks.
import { Random } from "../../../../math/random.ts";
import { type SparseMatrix, takeRows, transpose } from "../../../../math/sparse.ts";
import { scoreWidth } from "../../fitting/predictor.ts";
import type { Job } from "../../fitting/worker-pool.ts";
import { solveDualSoftmax } from "./dual-softmax.ts";
import { solveDualSvm } from "./dual-svm.ts";
import { solvePrimalL1 } from "./primal-l1.ts";
import type { Plane, Problem } from "./problem.ts";
import type { LinearSettings } from "./settings.ts";

interface LinearRows {
  matrix: SparseMatrix;
  labels: Int32Array;
  /** The row weights of each fit: first the model's own, then those for calibration. */
  fits: Float32Array[];
}

export interface LinearWork extends LinearRows {
  settings: LinearSettings;
  classCount: number;
  seed: number;
  start: Problem["start"];
}

const TOLERANCE = { dualSvm: 0.03, dualSoftmax: 0.02, primalL1: 0.03 };
/** A calibration fit yields only one number, so it may stop much sooner. */
const CALIBRATION_SLACK = 4;

const isSoftmax = ({ loss, penalty }: LinearSettings) => loss === "logistic" && penalty === "l2";

/** Softmax fits all classes together; the others fit each class against the rest. */
export function tasksPerFit(settings: LinearSettings, classCount: number): number {
  return isSoftmax(settings) ? 1 : scoreWidth(classCount);
}

/** The rows as the solver reads them: by column for L1, and in random order for L2. */
export function arrangeRows(rows: LinearRows, { penalty }: LinearSettings, seed: number): LinearRows {
  if (penalty === "l1") return { ...rows, matrix: transpose(rows.matrix) };
  const order = new Random(seed).permutation(rows.matrix.rows);
  return {
    matrix: takeRows(rows.matrix, order),
    labels: order.map((row) => rows.labels[row]),
    fits: rows.fits.map((weights) => weights.map((_, at) => weights[order[at]])),
  };
}

function mapPlane({ weights, bias }: Plane, change: (table: Float32Array) => Float32Array): Plane {
  return { weights: change(weights), bias: change(bias) };
}

/** Softmax over two opposite scores at half the cost is binary logistic regression on their difference. */
function solveBinaryLogistic({ costs, start, ...problem }: Problem, labels: Int32Array): Plane {
  const opposites = (table: Float32Array) =>
    new Float32Array(2 * table.length).map((_, at) => table[at >> 1] * ((at & 1) - 0.5));
  const differences = (table: Float32Array) =>
    new Float32Array(table.length / 2).map((_, at) => table[2 * at + 1] - table[2 * at]);
  const halved = { costs: costs.map((cost) => cost / 2), start: start && { ...start, ...mapPlane(start, opposites) } };
  return mapPlane(solveDualSoftmax({ ...problem, ...halved }, labels, 2), differences);
}

function solveTask({ settings, matrix, labels, classCount, fits, seed, start }: LinearWork, task: number): Plane {
  const { loss, penalty, c, maxEpochs } = settings;
  const perFit = tasksPerFit(settings, classCount);
  const costs = fits[Math.floor(task / perFit)].map((weight) => weight * c);
  const problem = (usual: number) => ({
    matrix,
    costs,
    maxEpochs,
    seed,
    start,
    tolerance: (settings.tolerance ?? usual) * (task < perFit ? 1 : CALIBRATION_SLACK),
  });
  if (isSoftmax(settings)) {
    const softmax = problem(TOLERANCE.dualSoftmax);
    return classCount === 2 ? solveBinaryLogistic(softmax, labels) : solveDualSoftmax(softmax, labels, classCount);
  }
  const score = task % perFit;
  const positive = perFit === 1 ? 1 : score;
  const signs = new Int8Array(labels.length).map((_, row) => (labels[row] === positive ? 1 : -1));
  if (penalty === "l1") return solvePrimalL1(problem(TOLERANCE.primalL1), signs, loss === "logistic");
  const ownColumn = (table: Float32Array) =>
    new Float32Array(table.length / perFit).map((_, at) => table[at * perFit + score]);
  const ownStart = start && { ...start, ...mapPlane(start, ownColumn) };
  return solveDualSvm({ ...problem(TOLERANCE.dualSvm), start: ownStart }, signs, loss === "squared-hinge");
}

/** The planes of one fit's tasks, as one. */
export function joinPlanes(planes: Plane[]): Plane {
  if (planes.length === 1) return planes[0];
  const joined = new Float32Array(planes[0].weights.length * planes.length);
  planes.forEach(({ weights }, score) => {
    for (let column = 0; column < weights.length; column++) joined[column * planes.length + score] = weights[column];
  });
  return { weights: joined, bias: Float32Array.from(planes, ({ bias }) => bias[0]) };
}

export const linearJob: Job<LinearWork, Plane> = { name: "linear", prepare: (work) => (task) => solveTask(work, task) };
