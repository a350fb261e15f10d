// What a study lets its user choose: those of `analyze`'s options that name no file.
import * as z from "zod/mini";
import { checkOptions, choice, toggle } from "../base/options.ts";
import { analyzeSchema } from "../commands/analyze.ts";
import { sampleSchema } from "../commands/sample.ts";

export const readingSchema = z.pick(analyzeSchema, {
  text: true,
  time: true,
  place: true,
  lat: true,
  lon: true,
  sheet: true,
  format: true,
  encoding: true,
  delimiter: true,
  header: true,
  dateOrder: true,
  timeZone: true,
});

const analysisSchema = z.pick(analyzeSchema, {
  by: true,
  period: true,
  minGroup: true,
  themeCount: true,
  keywords: true,
  exclude: true,
  where: true,
  language: true,
  since: true,
  until: true,
  reposts: true,
  dedupe: true,
});

export const settingsSchema = z.strictObject({
  ...readingSchema.shape,
  ...analysisSchema.shape,
  // `analyze` also takes a path for each of these, which a request must not give.
  model: choice(["sentiment", "accurate", "adapted"], "the model (default: the server's first)"),
  emotions: toggle("find emotions"),
  themes: toggle("find what the posts are about"),
  aspects: toggle("find what is praised or blamed"),
});

export const drawingSchema = z.pick(sampleSchema, { size: true, add: true, stratify: true, equal: true });

export type Drawing = z.infer<typeof drawingSchema>;
export type Reading = z.infer<typeof readingSchema>;
export type Settings = z.infer<typeof settingsSchema>;

/** One column to compare by may be given without a list, as version 1 stored it. */
export function checkSettings(given: unknown): Settings {
  const { by } = Object(given);
  return checkOptions(settingsSchema, typeof by === "string" ? { ...(given as object), by: [by] } : given);
}
