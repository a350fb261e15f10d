// Decision trees, random forests and extra trees. See docs/classical-models.md.
import { Random } from "../../../../math/random.ts";
import { entryCount, type SparseMatrix, takeRows } from "../../../../math/sparse.ts";
import type { Family } from "../../family.ts";
import { type Calibrated, calibrationFolds, fitInverseTemperature, rowWeights } from "../../fitting/calibration.ts";
import { lightPredictor, toProbabilities } from "../../fitting/predictor.ts";
import { runJob } from "../../fitting/worker-pool.ts";
import { byRow, sortedColumns } from "../trees/sorted-columns.ts";
import { joinTrees, type Trees } from "../trees/trees.ts";
import { Walker } from "../trees/walk.ts";
import { forestJob } from "./job.ts";
import { type ForestSettings, settingsSchema } from "./settings.ts";

interface ForestState extends Partial<Calibrated> {
  classCount: number;
  trees: Trees;
}

function meanOfTrees(trees: Trees, classCount: number): (matrix: SparseMatrix) => Float32Array {
  const walker = new Walker(trees, classCount, classCount);
  // Rounding may leave a share of nothing a hair below zero.
  return (matrix) => walker.sumLeaves(matrix).map((sum) => Math.max(0, sum) / trees.roots.length);
}

export const family: Family<ForestSettings, ForestState> = {
  settings: settingsSchema,
  readsMatrix: true,
  native: false,
  incremental: false,
  multiLabel: false,
  wantsValidation: false,

  async fit(examples, settings, { seed, threads, onProgress }) {
    const { inputs, targets } = examples;
    const rows = inputs.matrix();
    const columns = sortedColumns(rows);
    const classCount = targets.classes.length;
    const share = settings.featuresPerSplit;
    const random = new Random(seed);
    const folds = settings.calibrate ? calibrationFolds(examples, seed, false) : [];
    const tasks = settings.trees * (1 + folds.length);
    const work = {
      settings,
      matrix: {
        columns,
        rowOffsets: rows.offsets,
        rowFeatures: byRow(rows, columns, (column) => column),
        rowEntries: byRow(rows, columns, (_, entry) => entry),
      },
      labels: targets.labels,
      fits: [rowWeights(targets), ...folds.map((fold) => fold.weights)],
      classCount,
      featuresPerSplit: Math.max(1, Math.floor(share === "sqrt" ? Math.sqrt(rows.columns) : share * rows.columns)),
      seeds: Int32Array.from({ length: tasks }, () => random.nextSeed()),
    };
    const grown = await runJob(forestJob, work, { threads, tasks, entries: entryCount(rows) }, (done) =>
      onProgress?.({ stage: "Growing trees", done, total: tasks }),
    );
    const forestOf = (fit: number) => joinTrees(grown.slice(fit * settings.trees, (fit + 1) * settings.trees));
    const state: ForestState = { classCount, trees: forestOf(0) };
    const scores = folds.map(({ heldOut }, fold) =>
      meanOfTrees(forestOf(fold + 1), classCount)(takeRows(rows, heldOut)),
    );
    if (folds.length > 0) state.inverseTemperature = fitInverseTemperature(targets, folds, scores);
    return { state };
  },

  async open({ classCount, trees, inverseTemperature }) {
    const mean = meanOfTrees(trees, classCount);
    return lightPredictor((inputs) => {
      const shares = mean(inputs.matrix());
      return inverseTemperature ? toProbabilities(shares, classCount, inverseTemperature) : shares;
    });
  },
};
