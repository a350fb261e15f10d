// Gradient-boosted trees by XGBoost's second-order method (Chen and Guestrin, 2016). See docs/classical-models.md.
import { sigmoid, softmax } from "../../../../math/probability.ts";
import { Random } from "../../../../math/random.ts";
import { entryCount } from "../../../../math/sparse.ts";
import type { Family } from "../../family.ts";
import { rowWeights } from "../../fitting/calibration.ts";
import { lightPredictor, scorePerClass, scoreWidth, toProbabilities } from "../../fitting/predictor.ts";
import { WorkerPool } from "../../fitting/worker-pool.ts";
import { joinTrees, type Trees } from "../trees/trees.ts";
import { Walker } from "../trees/walk.ts";
import { binMatrix } from "./bins.ts";
import { type BoostedWork, boostedTreeJob } from "./job.ts";
import { type BoostedSettings, settingsSchema } from "./settings.ts";

interface BoostedState {
  classCount: number;
  /** The scores before any tree. */
  base: Float32Array;
  trees: Trees;
}

/** The scores that give every row the classes' shares of the weight. */
function baseScores(labels: Int32Array, weights: Float32Array, classCount: number): Float32Array {
  const totals = new Float64Array(classCount).fill(Number.EPSILON);
  for (let row = 0; row < labels.length; row++) totals[labels[row]] += weights[row];
  const logs = new Float32Array(totals.map(Math.log));
  return classCount === 2 ? Float32Array.of(logs[1] - logs[0]) : logs;
}

/** Of the log loss. With more than two classes the hessian is doubled, as in XGBoost, since all scores move at once. */
function setDerivatives({ scores, derivatives }: BoostedWork, labels: Int32Array, weights: Float32Array): void {
  const width = scores.length;
  const chances = new Float64Array(width);
  const [firstClass, hessianFactor] = width === 1 ? [1, 1] : [0, 2];
  for (let row = 0; row < labels.length; row++) {
    for (let at = 0; at < width; at++) chances[at] = scores[at][row];
    if (width === 1) chances[0] = sigmoid(chances[0]);
    else softmax(chances);
    for (let at = 0; at < width; at++) {
      derivatives[at][2 * row] = weights[row] * (chances[at] - Number(labels[row] === firstClass + at));
      derivatives[at][2 * row + 1] = weights[row] * Math.max(1e-16, hessianFactor * chances[at] * (1 - chances[at]));
    }
  }
}

export const family: Family<BoostedSettings, BoostedState> = {
  settings: settingsSchema,
  readsMatrix: true,
  native: false,
  incremental: false,
  multiLabel: false,
  wantsValidation: false,

  async fit({ inputs, targets }, settings, { seed, threads, onProgress }) {
    const matrix = inputs.matrix();
    const classCount = targets.classes.length;
    const width = scoreWidth(classCount);
    const weights = rowWeights(targets);
    const base = baseScores(targets.labels, weights, classCount);
    const random = new Random(seed);
    const work = {
      settings,
      bins: binMatrix(matrix, settings.maxBins),
      scores: Array.from(base, (score) => new Float32Array(matrix.rows).fill(score)),
      derivatives: Array.from(base, () => new Float32Array(2 * matrix.rows)),
      seeds: Int32Array.from({ length: settings.rounds * width }, () => random.nextSeed()),
    };
    const pool = new WorkerPool(boostedTreeJob, work, { threads, tasks: width, entries: entryCount(matrix) });
    const trees: Trees[] = [];
    try {
      for (let round = 1; round <= settings.rounds; round++) {
        setDerivatives(pool.input, targets.labels, weights);
        trees.push(...(await pool.run(width)));
        onProgress?.({ stage: "Boosting trees", done: round, total: settings.rounds });
      }
    } finally {
      await pool.close();
    }
    return { state: { classCount, base, trees: joinTrees(trees) } };
  },

  async open({ classCount, base, trees }) {
    const walker = new Walker(trees, base.length, 1);
    return lightPredictor((inputs) => {
      const scores = walker.sumLeaves(inputs.matrix()).map((sum, at) => sum + base[at % base.length]);
      return toProbabilities(scorePerClass(scores, base.length), classCount, 1);
    });
  },
};
