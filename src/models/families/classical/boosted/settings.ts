import * as z from "zod";

const share = z.number().positive().max(1);
export const settingsSchema = z.strictObject({
  /** Each round adds a tree per class, or one tree for two classes. */
  rounds: z.int().positive().default(100),
  learningRate: share.default(0.3),
  maxDepth: z.int().min(1).max(64).default(6),
  /** The penalty on squared leaf values: XGBoost's lambda. */
  l2: z.number().min(0).default(1),
  /** The least that a split must gain: XGBoost's gamma. */
  minGain: z.number().min(0).default(0),
  /** The least sum of hessians on each side of a split. */
  minChildWeight: z.number().min(0).default(1),
  /** The shares of the rows and of the features that each tree sees. */
  rowShare: share.default(1),
  featureShare: share.default(1),
  maxBins: z.int().min(2).default(64),
});

export type BoostedSettings = z.output<typeof settingsSchema>;
