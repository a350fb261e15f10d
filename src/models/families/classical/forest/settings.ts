import * as z from "zod";

export const settingsSchema = z.strictObject({
  trees: z.int().positive().default(100),
  /** Whether each tree gets its own sample of the rows, drawn with replacement. */
  bootstrap: z.boolean().default(true),
  /** How many features each split may choose from: the square root of their number, or a share of them. */
  featuresPerSplit: z.union([z.literal("sqrt"), z.number().positive().max(1)]).default("sqrt"),
  /** Extra trees try one random threshold for each feature. */
  thresholds: z.enum(["best", "random"]).default("best"),
  maxDepth: z.int().positive().optional(),
  minLeafRows: z.int().positive().default(1),
  /** Off, the probabilities are the trees' mean. That serves a forest well, but one tree says only 0 or 1. */
  calibrate: z.boolean().default(false),
});

export type ForestSettings = z.output<typeof settingsSchema>;
