// A survey has several columns of text. The table is opened on the first, and the others are read the same way.
import { openRows } from "../io/detect.ts";
import type { Rows } from "../io/rows.ts";

/** The rows as each text column reads them. `others` are the columns after the first. */
export function rowsByText(rows: Rows, others: readonly string[] = []): Rows[] {
  const { block, layout } = rows;
  return [rows, ...others.map((column) => openRows(block, { ...layout, roles: { ...layout.roles, text: [column] } }))];
}

/** One list for each text column. */
export function textsOf(rows: Rows, others?: readonly string[]): string[][] {
  return rowsByText(rows, others).map((each) => each.texts());
}

/** What the filters see, since they keep or drop whole rows. */
export function joinTexts([first, ...others]: string[][]): string[] {
  return others.length ? first.map((text, row) => [text, ...others.map((texts) => texts[row])].join("\n")) : first;
}
