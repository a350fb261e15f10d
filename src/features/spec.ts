// The part of a recipe that turns text into vectors.
import * as z from "zod";

export const cleaningStepSchema = z.enum([
  "drop-links",
  "drop-mentions",
  "drop-rt",
  "drop-hashtags",
  "whole-hashtags",
  "drop-digits",
  "drop-punctuation",
  "drop-stop-words",
  "drop-stop-words-except-negations",
  "stem",
  "lemmatize",
  "tag-pos",
  "mark-negation",
]);

const selectionSchema = z.strictObject({
  method: z.enum(["chi2", "pmi", "dfs", "all"]),
  /** How many columns to keep. */
  top: z.int().positive(),
});

/** The keys that all features share. The rest are the settings of its type. */
export const featureSpecSchema = z.looseObject({
  type: z.string(),
  /** What `from` calls it. The default is its type. */
  name: z.string().optional(),
  /** The earlier feature that a derived one is computed from. The default is the one before it. */
  from: z.string().optional(),
  /** A feature that another is computed from reaches the model only when kept. */
  keep: z.boolean().optional(),
  select: selectionSchema.optional(),
  /** Applied after selection: rows of unit length, or columns of mean 0 and variance 1. */
  scale: z.enum(["unit-rows", "standard"]).optional(),
  /** Multiplies its values, which sets its say beside the other features. */
  weight: z.number().positive().optional(),
});

export type CleaningStep = z.infer<typeof cleaningStepSchema>;
export type Selection = z.infer<typeof selectionSchema>;
export type FeatureSpec = z.infer<typeof featureSpecSchema>;

/** The settings that belong to the feature's type. */
export function settingsOf(spec: FeatureSpec): Record<string, unknown> {
  return Object.fromEntries(Object.entries(spec).filter(([key]) => !(key in featureSpecSchema.shape)));
}

/** The position of the feature that the one at `position` is computed from, or -1 when no earlier one fits. */
export function sourceOf(specs: readonly FeatureSpec[], position: number): number {
  const { from } = specs[position];
  return specs.slice(0, position).findLastIndex(({ type, name = type }) => from === undefined || name === from);
}
