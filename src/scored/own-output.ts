import { readFile, stat } from "node:fs/promises";
import { type OwnOutput, peekAtTable } from "../io/output/overwrite.ts";
import type { Table } from "../io/table.ts";
import { COLUMNS, PREFIX } from "./columns.ts";

/** The columns that tie a sample for labelling to its scored file. Users' files hold these names. */
export const SAMPLE_COLUMNS = {
  row: "tm_row",
  stratum: "tm_stratum",
  weight: "tm_weight",
  sample: "tm_sample",
} as const;

const isSample = ({ columns }: Table) => columns.includes(SAMPLE_COLUMNS.sample);

/**
 * The added columns come last, so any other column after them is the user's work, as is a second sheet.
 * JSON's keys have no one order.
 */
function endsInResults({ columns, format, source }: Table): boolean {
  if (source.workbook && source.workbook.sheets.length > 1) return false;
  const status = columns.findIndex((name) => name === COLUMNS.status || name.startsWith(`${COLUMNS.status}_`));
  const after = format === "jsonl" || format === "json" ? [] : columns.slice(status);
  return status >= 0 && after.every((name) => name.startsWith(PREFIX));
}

export const SCORED_FILE: OwnOutput = {
  name: "a scored file",
  async isOwn(path, inputs) {
    // JSON with no rows.
    if ((await stat(path)).size < 8) return /^\s*(\[\s*\]\s*)?$/.test(await readFile(path, "latin1"));
    const [isScored, mayHoldLabels] = await peekAtTable(path, (table) => [endsInResults(table), isSample(table)], {
      headOnly: true,
    });
    if (!isScored || !mayHoldLabels) return isScored;
    // A scored sample may have been labelled since, so only scoring a sample may replace it.
    for (const input of inputs)
      if (input !== "-" && (await peekAtTable(input, isSample).catch(() => false))) return true;
    return false;
  },
};
