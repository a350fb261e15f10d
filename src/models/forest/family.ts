// Decision trees, random forests and extra trees. See docs/classical-models.md.
import * as z from "zod";
import { Random } from "../../math/random.ts";
import { entryCount } from "../../math/sparse.ts";
import type { Family } from "../family.ts";
import { rowWeights } from "../fitting/calibration.ts";
import { lightPredictor } from "../fitting/predictor.ts";
import { runJob } from "../fitting/team.ts";
import { byRow, sortedColumns } from "../trees/sorted-columns.ts";
import { joinTrees, type Trees } from "../trees/trees.ts";
import { leafSummer } from "../trees/walk.ts";
import { forestJob } from "./job.ts";

const settingsSchema = z.strictObject({
  trees: z.int().positive().default(100),
  /** Whether each tree gets its own sample of the rows, drawn with replacement. */
  bootstrap: z.boolean().default(true),
  /** How many features each split may choose from: the square root of their number, or a share of them. */
  featuresPerSplit: z.union([z.literal("sqrt"), z.number().positive().max(1)]).default("sqrt"),
  /** Extra trees try one random threshold for each feature. */
  thresholds: z.enum(["best", "random"]).default("best"),
  maxDepth: z.int().positive().optional(),
  minLeafRows: z.int().positive().default(1),
});

export type ForestSettings = z.output<typeof settingsSchema>;

interface ForestState {
  classCount: number;
  trees: Trees;
}

export const family: Family<ForestSettings, ForestState> = {
  settings: settingsSchema,
  readsMatrix: true,
  native: false,
  incremental: false,
  multiLabel: false,
  wantsValidation: false,

  async fit({ inputs, targets }, settings, { seed, threads, onProgress }) {
    const rows = inputs.matrix();
    const columns = sortedColumns(rows);
    const classCount = targets.classes.length;
    const share = settings.featuresPerSplit;
    const random = new Random(seed);
    const work = {
      settings,
      matrix: {
        columns,
        rowOffsets: rows.offsets,
        rowFeatures: byRow(rows, columns, (column) => column),
        rowEntries: byRow(rows, columns, (_, entry) => entry),
      },
      labels: targets.labels,
      weights: rowWeights(targets),
      classCount,
      featuresPerSplit: Math.max(1, Math.floor(share === "sqrt" ? Math.sqrt(rows.columns) : share * rows.columns)),
      seeds: Int32Array.from({ length: settings.trees }, () => random.nextSeed()),
    };
    const trees = await runJob(forestJob, work, { threads, tasks: settings.trees, entries: entryCount(rows) }, (done) =>
      onProgress?.({ stage: "Growing trees", done, total: settings.trees }),
    );
    return { state: { classCount, trees: joinTrees(trees) } };
  },

  async open({ classCount, trees }) {
    const sumLeaves = leafSummer(trees, classCount, classCount);
    return lightPredictor((inputs) => sumLeaves(inputs.matrix()).map((sum) => sum / trees.roots.length));
  },
};
