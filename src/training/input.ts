// Reads the columns that training needs into memory.
import { basename } from "node:path";
import { InputError } from "../base/errors.ts";
import { plural } from "../base/wording.ts";
import { type Input, inputName, inputPaths, isRows } from "../io/input.ts";
import type { ReadOptions } from "../io/options.ts";
import { openTables } from "../io/table.ts";
import type { Note } from "./outputs.ts";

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

export function nameOf(input: Input): string {
  const names = inputPaths(input).map((path) => basename(inputName(path)));
  return names.join(", ") || plural(input.length, "row");
}

/** Rows in memory whose keys are the roles' own names need no guessing, however few or odd their values. */
export function ownNames(input: Input, options: ReadOptions): ReadOptions {
  const isKey = (role: string) => isRows(input) && input.some((row) => Object.hasOwn(row ?? {}, role));
  const roles = (["text", "label", "time"] as const).filter((role) => options[role] === undefined && isKey(role));
  return Object.fromEntries(roles.map((role) => [role, role]));
}

export async function readColumns(input: Input, options: ReadOptions, wanted: Wanted, note: Note): Promise<Columns> {
  const columns: Columns = { name: nameOf(input), origin: "", texts: [], labels: [], times: [] };
  for (const table of await openTables(input, { ...options, ...ownNames(input, options) })) {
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
  if (columns.texts.length === 0) throw new InputError(`There is nothing to read in ${columns.name}.`);
  return columns;
}
