// Reads back what the analysis wrote.
import { readFile } from "node:fs/promises";
import type { Summary } from "../../findings/summary-format.ts";
import type { ReadOptions } from "../../io/options.ts";
import { filesOf, type Study } from "../../studies/study.ts";

/** The scored file has the input's columns, but only one sheet. */
export function readingOf({ settings: { text, time, place, dateOrder, timeZone } }: Study): ReadOptions {
  return { text, time, place, dateOrder, timeZone };
}

export async function readSummary(study: Study): Promise<Summary> {
  return JSON.parse(await readFile(filesOf(study).summary, "utf8"));
}

/** Takes off the apostrophe that keeps a spreadsheet from evaluating a cell. */
export function asWritten(study: Study, cell: string): string {
  return /\.[ct]sv$/.test(filesOf(study).scored) ? cell.replace(/^'(?=\s*[=+\-@])/, "") : cell;
}
