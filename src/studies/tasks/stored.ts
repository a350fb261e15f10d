// Reads back what the analysis wrote.
import { readFile } from "node:fs/promises";
import type { Summary } from "../../findings/summary-format.ts";
import { upgradeSummary } from "../../findings/upgrade.ts";
import type { ReadOptions } from "../../io/options.ts";
import { type Analyzed, filesOf } from "../study.ts";

/** The scored file has the input's columns, but not its sheets or its format. */
export function readingOf({ results }: Analyzed, column: string): ReadOptions {
  const { settings, texts } = results;
  const { time, timeZone, dateOrder = results.dateOrder } = settings;
  // Naming a column that was found by itself would part it from its title.
  return { text: texts.length > 1 || settings.text ? column : undefined, time, dateOrder, timeZone };
}

export async function readSummary(study: Analyzed): Promise<Summary> {
  return upgradeSummary(JSON.parse(await readFile(filesOf(study).summary, "utf8")));
}

/** The results of one text column. */
export const partOn = (summary: Summary, text: string) =>
  summary.questions?.find(({ column }) => column === text) ?? summary;
