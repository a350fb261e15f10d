// A study is one uploaded file and all that is made from it, in a folder of its own.
import { createHash } from "node:crypto";
import { dirname, join, sep } from "node:path";
import { type ErrorData, InputError } from "../base/errors.ts";
import type { Progress } from "../base/progress.ts";
import type { ScorerChoice } from "../scoring/scorer.ts";
import type { Theme } from "../themes/theme.ts";
import { Conflict, Missing } from "./errors.ts";
import type { Settings } from "./settings.ts";

/** What only whoever starts the server may choose, since it can name files. */
export type ModelChoice = ScorerChoice & { themeEncoder?: string };

/** For each row of a sample: null until it is labelled, and empty when it was skipped. */
export type Labels = Record<string, string | null>;

/** Labels belong to the posts of one text column, whatever model or settings are in use. */
export interface Sample {
  /** From 1. It tells the sample's files from those of the study's others. */
  number: number;
  text: string;
  sheet?: string;
  labels: Labels;
}

/** The built-in model, trained further on a sample's labels. */
export interface Adaptation {
  folder: string;
  labels: number;
  /** On labels that it had not learned from. */
  accuracy: number;
  /** Of the built-in model, on the same labels. */
  quickAccuracy: number;
  /** Whether the difference is beyond chance. */
  significant: boolean;
}

/** The themes, once the user has edited them. */
export interface Codebook {
  /** `reportedAs` is a row's name in the results, if they have it. */
  rows: (Theme & { reportedAs?: string })[];
  /** Whether the results have yet to take in an edit. */
  changed: boolean;
}

/** Each analysis has a folder of its own, so the last results stay whole until the next are. */
export interface Results {
  folder: string;
  madeAt: string;
  scoredFile: string;
  read: number;
  scored: number;
  classes: { label: string; color: string }[];
  /** The text columns that were scored. */
  texts: { column: string; scored: number }[];
  sheet?: string;
  dateOrder?: Settings["dateOrder"];
  /** What they were made with. The study's own may have changed since. */
  settings: Settings;
  model: ModelChoice;
  adaptation?: Adaptation;
  /** The `labelsHash` that the report and the corrected shares take in, and why they could not, if so. */
  correctedWith?: string;
  uncorrected?: ErrorData;
}

export interface Study {
  id: string;
  name: string;
  createdAt: string;
  stage: "uploaded" | "analyzing" | "ready" | "failed";
  settings: Settings;
  problem?: ErrorData;
  results?: Results;
  adaptation?: Adaptation;
  codebook?: Codebook;
  copyOf?: string;
  /** The growing file that it stands for. */
  follows?: string;
  // The rest is not in its record.
  folder: string;
  samples: Sample[];
  /** Whether this server is following that file. */
  live?: boolean;
  progress?: Progress;
}

export type Analyzed = Study & { results: Results };

export function analyzed(study: Study): Analyzed {
  if (!study.results) throw new Conflict("This study has no results yet.");
  return study as Analyzed;
}

/** The scored text column of that name, or the first. */
export function textColumn({ results }: Analyzed, asked = results.texts[0].column): string {
  if (results.texts.some(({ column }) => column === asked)) return asked;
  throw new Missing(`The column "${asked}" was not scored.`);
}

/** The samples whose posts the results cover. The others wait until their column is scored again. */
export function currentSamples({ samples, results }: Study): Sample[] {
  return samples.filter(
    ({ text, sheet }) => results?.texts.some(({ column }) => column === text) && (!sheet || sheet === results.sheet),
  );
}

export function findSample(study: Analyzed, text?: string): Sample | undefined {
  return currentSamples(study).find((sample) => sample.text === textColumn(study, text));
}

export function sampleOf(study: Analyzed, text?: string): Sample {
  const sample = findSample(study, text);
  if (!sample) throw new Conflict("This study has no sample yet.");
  return sample;
}

export const labelCount = ({ labels }: Sample) => Object.values(labels).filter(Boolean).length;

export function labelsHash({ samples }: Pick<Study, "samples">): string {
  const hash = createHash("sha256").update(JSON.stringify(samples.map(({ labels }) => labels)));
  return hash.digest("hex").slice(0, 16);
}

/** Whether the report has yet to take in some label. */
export function isOutOfDate(study: Analyzed): boolean {
  const { correctedWith } = study.results;
  return correctedWith ? correctedWith !== labelsHash(study) : currentSamples(study).some(labelCount);
}

export function filesOf({ folder, name, results, adaptation }: Study, sampleNumber = 1) {
  const inResults = (file: string) => join(folder, results?.folder ?? "results", file);
  const suffix = sampleNumber > 1 ? `-${sampleNumber}` : "";
  return {
    record: join(folder, "study.json"),
    input: join(folder, "input", name),
    results: inResults(""),
    scored: inResults(results?.scoredFile ?? ""),
    summary: inResults("summary.json"),
    report: inResults("report.html"),
    estimate: inResults(`estimate${suffix}.csv`),
    themes: inResults("themes.csv"),
    model: adaptedModelIn(join(folder, adaptation?.folder ?? "adapted")),
    /** As `sample` wrote it. */
    sample: join(folder, `sample${suffix}.jsonl`),
    /** Its labels, kept apart so that saving one is a small write. */
    answers: join(folder, `labels${suffix}.json`),
    /** The two together, as `estimate` takes them. */
    labels: join(folder, `labels${suffix}.csv`),
  };
}

export const adaptedModelIn = (folder: string) => join(folder, "adapted.tm");

/** An error as data whose message names the study's files, but not where the server keeps them. */
export function problemIn(study: Study, error: Error): ErrorData {
  const { input, results } = filesOf(study);
  const data = (error instanceof InputError ? error : new InputError(error.message)).toData();
  const shortened = (text: string) =>
    [dirname(input), results, study.folder].reduce((rest, folder) => rest.replaceAll(folder + sep, ""), text);
  return { ...data, parts: data.parts.map((part) => (typeof part === "string" ? shortened(part) : part)) };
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
