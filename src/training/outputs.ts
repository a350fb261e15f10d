// What the four commands hand back and write.
import { constants } from "node:fs";
import { access, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { InputError } from "../base/errors.ts";
import { writeWhole } from "../base/whole-file.ts";
import { refuseToReplaceInput, writeFailure } from "../io/output/target.ts";
import { listInputs } from "../io/table.ts";
import type { EvaluationContent } from "../report/evaluation/content.ts";

export interface ReportOptions {
  /** An HTML page to write, with the charts and the worst errors. */
  report?: string;
  seed?: number;
  /** Told at once of each thing the user should know, such as rows left out. The result lists them too. */
  onNote?(message: string): void;
}

/** Plain JSON. */
export interface Evaluation extends EvaluationContent {
  notes: string[];
}

export function keepNotes({ onNote }: ReportOptions): { notes: string[]; note(message: string): void } {
  const notes: string[] = [];
  const note = (message: string) => {
    notes.push(message);
    onNote?.(message);
  };
  return { notes, note };
}

async function checkWritable(path: string): Promise<void> {
  if ((await stat(path).catch(() => undefined))?.isDirectory())
    throw new InputError(`${path} is a folder. Name a file to write.`);
  let folder = dirname(resolve(path));
  while (!(await stat(folder).catch(() => undefined))) folder = dirname(folder);
  // The trailing dot also fails where the "folder" is a file.
  await access(`${folder}/.`, constants.W_OK).catch((error) => Promise.reject(writeFailure(path, error)));
}

/** Before any long work: each output can be written, and would replace nothing that the command reads. */
export async function checkOutputs(outputs: readonly (string | undefined)[], reads: readonly unknown[]): Promise<void> {
  const paths = outputs.filter((path) => path !== undefined);
  if (new Set(paths.map((path) => resolve(path))).size < paths.length) {
    throw new InputError(`${paths[0]} is named as both the model and the report. Give each its own file.`);
  }
  const inputs = [];
  for (const read of reads) if (typeof read === "string") inputs.push(...(await listInputs([read]).catch(() => [])));
  for (const path of paths) {
    await refuseToReplaceInput(path, inputs);
    await checkWritable(path);
  }
}

export async function writeOutput(path: string, content: string | Uint8Array): Promise<void> {
  await writeWhole(path, content).catch((error) => Promise.reject(writeFailure(path, error)));
}

export async function writeReport(evaluation: Evaluation, { report }: ReportOptions): Promise<void> {
  if (report) await writeOutput(report, (await import("../report/evaluation/page.ts")).evaluationPage(evaluation));
}
