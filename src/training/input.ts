// Reads the columns that training needs into memory.
import { basename } from "node:path";
import { InputError } from "../base/errors.ts";
import { plural } from "../base/wording.ts";
import type { ReadOptions } from "../io/options.ts";
import { inputName, openTables } from "../io/table.ts";

export interface LabelledText {
  text: string;
  /** A list when several labels may apply. */
  label?: string | number | boolean | readonly string[] | null;
  /** Only a split by time reads it. */
  time?: Date | number;
}

/** A file or folder of any supported format, `-` for standard input, or the rows themselves. */
export type TrainingInput = string | readonly LabelledText[];

export interface Columns {
  name: string;
  /** Where the labels came from, in words. */
  origin: string;
  texts: string[];
  /** A list of labels is written as JSON. Empty unless asked for, as is `times`. */
  labels: string[];
  times: number[];
}

interface Wanted {
  labels: boolean;
  times: boolean;
}

function fromMemory(rows: readonly LabelledText[]): Columns {
  const faulty = rows.findIndex((row) => typeof row?.text !== "string");
  if (faulty >= 0)
    throw new InputError(`Row ${faulty + 1} has no text. Each row is such as { text: "Loved it", label: "positive" }.`);
  return {
    name: plural(rows.length, "row"),
    origin: '"label"',
    texts: rows.map(({ text }) => text),
    labels: rows.map(({ label }) => (Array.isArray(label) ? JSON.stringify(label) : String(label ?? ""))),
    times: rows.map(({ time }) => Number(time)),
  };
}

async function fromFiles(path: string, options: ReadOptions, wanted: Wanted, note: (message: string) => void) {
  const columns: Columns = { name: basename(inputName(path)), origin: "", texts: [], labels: [], times: [] };
  for (const table of await openTables([path], options)) {
    table.require("text");
    if (wanted.labels) table.require("label");
    if (wanted.times) table.require("time");
    if (wanted.times) await table.settleDates();
    columns.origin ||= `The column "${table.roles.label?.[0]}" of ${inputName(table.path)}`;
    let [malformed, firstFault] = [0, ""];
    for await (const rows of table.batches()) {
      const [texts, nonPosts] = [rows.texts(), rows.nonPosts()];
      const labels = wanted.labels ? rows.role("label") : undefined;
      const times = wanted.times ? rows.times() : undefined;
      for (const [row, { message }] of rows.problems)
        firstFault ||= `The first is on line ${rows.line(row)}: ${message}`;
      malformed += rows.problems.size;
      for (let row = 0; row < rows.length; row++) {
        if (rows.problems.has(row) || nonPosts.has(row)) continue;
        columns.texts.push(texts[row]);
        if (labels) columns.labels.push(labels[row]);
        if (times) columns.times.push(times[row]);
      }
    }
    if (malformed > 0)
      note(`Left out ${plural(malformed, "malformed row")} of ${basename(inputName(table.path))}. ${firstFault}`);
  }
  return columns;
}

export async function readColumns(
  input: TrainingInput,
  options: ReadOptions,
  wanted: Wanted,
  note: (message: string) => void,
): Promise<Columns> {
  const columns = typeof input === "string" ? await fromFiles(input, options, wanted, note) : fromMemory(input);
  if (columns.texts.length === 0)
    throw new InputError(`${typeof input === "string" ? inputName(input) : "The input"} has no rows.`);
  return columns;
}
