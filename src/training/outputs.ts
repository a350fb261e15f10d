// What the commands that measure a model hand back and write.
import { constants } from "node:fs";
import { access, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { InputError } from "../base/errors.ts";
import { writeWhole } from "../base/whole-file.ts";
import type { ExtractionMetrics } from "../evaluation/aspects.ts";
import { checkOutput, MODEL_FILE, REPORT_PAGE } from "../io/output/overwrite.ts";
import { writeFailure } from "../io/output/target.ts";
import type { EvaluationContent } from "../report/evaluation/content.ts";

export type Note = (message: string) => void;

/** Plain JSON. */
export interface Evaluation extends EvaluationContent {
  /** For aspects: how well the terms were found. `metrics` are then those of polarity, given the marked terms. */
  extraction?: ExtractionMetrics;
  notes: string[];
}

export function keepNotes({ onNote }: { onNote?: Note }): { notes: string[]; note: Note } {
  const notes: string[] = [];
  const note = (message: string) => {
    if (notes.includes(message)) return;
    notes.push(message);
    onNote?.(message);
  };
  return { notes, note };
}

async function checkWritable(path: string): Promise<void> {
  let folder = dirname(resolve(path));
  while (!(await stat(folder).catch(() => undefined))) folder = dirname(folder);
  // The trailing dot also fails where the "folder" is a file.
  await access(`${folder}/.`, constants.W_OK).catch((error) => Promise.reject(writeFailure(path, error)));
}

/** Before any long work: the model and the report can be written, and would replace nothing that must stay. */
export async function checkOutputs(
  { output, report, force }: { output?: string; report?: string; force?: boolean },
  reads: readonly unknown[],
): Promise<void> {
  if (output && report && resolve(output) === resolve(report)) {
    throw new InputError(`${output} is named as both the model and the report. Give each its own file.`, {
      option: "report",
    });
  }
  for (const [path, kind] of [[output, MODEL_FILE] as const, [report, REPORT_PAGE] as const]) {
    if (path === undefined) continue;
    await checkOutput(path, kind, { force, reads });
    await checkWritable(path);
  }
}

export async function writeOutput(path: string, content: string | Uint8Array): Promise<void> {
  await writeWhole(path, content).catch((error) => Promise.reject(writeFailure(path, error)));
}

export async function writeReport(evaluation: Evaluation, { report }: { report?: string }): Promise<void> {
  if (report) await writeOutput(report, (await import("../report/evaluation/page.ts")).evaluationPage(evaluation));
}
