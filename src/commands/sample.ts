import * as z from "zod/mini";
import { checkOptions } from "../base/options.ts";
import { sampleOptions } from "../estimates/options.ts";
import { drawSample, type SampleResult } from "../estimates/sample.ts";
import type { TableInput } from "../scored/file.ts";

export const sampleSchema = z.strictObject(sampleOptions);

export type SampleOptions = z.infer<typeof sampleSchema>;
export type { SampleResult };

/**
 * Draws a random sample of a scored file for people to label, or adds to one. It shows none of the model's answers,
 * and is in random order, so that its first rows are a sample too.
 *
 * @example
 * await sample("out/scored.csv", { size: 300, output: "labels.csv" });
 * await sample("out/scored.csv", { add: 100, output: "labels.csv", stratify: ["week"], equal: true });
 */
export async function sample(scored: TableInput, given: SampleOptions): Promise<SampleResult> {
  return drawSample(scored, checkOptions(sampleSchema, given));
}
