// A study is one uploaded file and all that is made from it, in a folder of its own.
import { join } from "node:path";
import * as z from "zod";
import { DATE_ORDERS } from "../io/options.ts";
import type { ScorerChoice } from "../scoring/scorer.ts";

export const STUDY_VERSION = 1;

const name = z.string().min(1).max(500).optional();

export const Reading = z.strictObject({
  text: name,
  time: name.meta({ description: 'A column, or "none".' }),
  place: name.meta({ description: 'A column, or "none".' }),
  sheet: name,
  dateOrder: z.enum(DATE_ORDERS).optional(),
  timeZone: name,
});

// Emotions and aspects are booleans here: as strings they would be paths.
export const Settings = Reading.extend({ by: name, emotions: z.boolean().optional(), aspects: z.boolean().optional() });

export const StudyView = z
  .object({
    id: z.string(),
    name: z.string(),
    createdAt: z.string(),
    stage: z.enum(["uploaded", "analyzing", "ready", "failed"]),
    settings: Settings,
    live: z.boolean().meta({ description: "Whether it follows a growing file." }),
    sampled: z.boolean().meta({ description: "Once a sample is drawn, the analysis cannot change." }),
    error: z.string().optional(),
    progress: z.object({ stage: z.string(), done: z.number(), total: z.number().optional() }).optional(),
    results: z
      .object({
        madeAt: z.string(),
        scoredFile: z.string(),
        read: z.int(),
        scored: z.int(),
        classes: z.array(z.object({ label: z.string(), color: z.string() })),
        estimated: z.boolean().meta({ description: "Whether the corrected shares take in every label so far." }),
      })
      .optional(),
  })
  .meta({ id: "Study" });

export const StudyId = z.object({ id: z.string() });

export type Reading = z.infer<typeof Reading>;
export type Settings = z.infer<typeof Settings>;
export type Results = NonNullable<z.infer<typeof StudyView>["results"]>;

/** The view strips these last fields, since they name the server's files. */
export interface Study extends z.infer<typeof StudyView> {
  folder: string;
  model: ScorerChoice;
}

export function filesOf({ folder, name, results }: Study) {
  const inResults = (file: string) => join(folder, "results", file);
  return {
    input: join(folder, "input", name),
    results: join(folder, "results"),
    scored: inResults(results?.scoredFile ?? ""),
    summary: inResults("summary.json"),
    report: inResults("report.html"),
    estimate: inResults("estimate.csv"),
    /** As `sample` wrote it. */
    sample: join(folder, "sample.jsonl"),
    /** The same with its labels filled in. */
    labels: join(folder, "labels.csv"),
    answers: join(folder, "labels.json"),
  };
}

/** A name from a request, made harmless as a file's name on every system. Its extensions are kept. */
export function safeFileName(given: string): string {
  const plain = given.replace(/^.*[\\/]/s, "").replace(/[^\p{L}\p{N}\p{M} ._()-]/gu, "_");
  const short = [...plain]
    .slice(-60)
    .join("")
    .replace(/^[ .-]+|[ .]+$/g, "");
  return short.replace(/^(?=(con|prn|aux|nul|com\d|lpt\d) *(\.|$))/i, "_") || "posts";
}
