import * as z from "zod";

export const settingsSchema = z.strictObject({
  /** The n of the n-grams: each word is predicted from the n - 1 before it. */
  order: z.int().min(1).max(5).default(2),
  /** The k of add-k smoothing. */
  smoothing: z.number().positive().default(1),
  /** Shares out the added counts as the next shorter model would, instead of evenly. */
  backOff: z.boolean().default(true),
  calibrate: z.boolean().default(true),
});

export type LanguageModelSettings = z.output<typeof settingsSchema>;
