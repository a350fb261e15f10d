// A study as the API shows it.
import * as z from "zod";
import { type Settings, settingsSchema } from "./settings.ts";
import { analyzed, currentSamples, isOutOfDate, labelCount, labelsHash, type Study } from "./study.ts";
import { about, described, Problem, problemView } from "./views.ts";

export const SettingsView = described<Settings>(settingsSchema, "Settings");

export const StudyView = z
  .object({
    id: z.string(),
    name: z.string(),
    createdAt: z.string(),
    stage: z.enum(["uploaded", "analyzing", "ready", "failed"]),
    settings: SettingsView,
    live: z.boolean().meta(about("Whether it follows a growing file.")),
    copyOf: z.string().optional().meta(about("The study whose posts, as they were at `createdAt`, it holds.")),
    problem: Problem.optional(),
    progress: z.object({ stage: z.string(), done: z.number(), total: z.number().optional() }).optional(),
    samples: z.array(
      z.object({
        text: z.string(),
        size: z.int(),
        labelled: z.int(),
        skipped: z.int(),
        current: z.boolean().meta(about("False while its column is not among those scored.")),
      }),
    ),
    labelsHash: z.string().meta(about("Changes whenever a label does.")),
    adaptation: z
      .object({
        labels: z.int(),
        accuracy: z.number().meta(about("On labels that it had not learned from.")),
        quickAccuracy: z.number().meta(about("Of the built-in model, on the same labels.")),
        significant: z.boolean(),
        inUse: z.boolean(),
      })
      .optional(),
    results: z
      .object({
        madeAt: z.string(),
        scoredFile: z.string(),
        read: z.int(),
        scored: z.int(),
        classes: z.array(z.object({ label: z.string(), color: z.string() })),
        texts: z.array(z.object({ column: z.string(), scored: z.int() })),
        sheet: z.string().optional(),
        settings: SettingsView,
        estimated: z.boolean().meta(about("Whether the corrected shares take in every label so far.")),
        uncorrected: Problem.optional().meta(about("Why the labels could not be used.")),
      })
      .optional(),
  })
  .meta({ id: "Study" });

/** Parsing drops the fields that name the server's files. */
export function studyView(study: Study): StudyView {
  const { problem, results, adaptation } = study;
  const current = currentSamples(study);
  return StudyView.parse({
    ...study,
    live: Boolean(study.follows),
    problem: problem && problemView(problem),
    samples: study.samples.map((sample) => ({
      text: sample.text,
      size: Object.keys(sample.labels).length,
      labelled: labelCount(sample),
      skipped: Object.values(sample.labels).filter((label) => label === "").length,
      current: current.includes(sample),
    })),
    labelsHash: labelsHash(study),
    adaptation: adaptation && {
      ...adaptation,
      inUse: results?.adaptation?.folder === adaptation.folder,
    },
    results: results && {
      ...results,
      estimated: Boolean(results.correctedWith) && !results.uncorrected && !isOutOfDate(analyzed(study)),
      uncorrected: results.uncorrected && problemView(results.uncorrected),
    },
  });
}

export const StudyList = z.object({
  studies: z.array(StudyView),
  unreadable: z.array(z.object({ folder: z.string(), reason: z.string() })),
  maxUploadBytes: z.int(),
});

export type StudyView = z.infer<typeof StudyView>;
export type StudyList = z.infer<typeof StudyList>;
