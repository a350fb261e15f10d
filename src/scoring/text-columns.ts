// A survey has several columns of text. The table is opened on the first, and the others are read the same way.
import { openRows } from "../io/detect.ts";
import type { Rows } from "../io/rows.ts";

/** One list for each text column. `others` are the columns after the first. */
export function textsOf(rows: Rows, others: readonly string[] = []): string[][] {
  const { block, layout } = rows;
  const read = (column: string) => openRows(block, { ...layout, roles: { ...layout.roles, text: [column] } }).texts();
  return [rows.texts(), ...others.map(read)];
}

/** What the filters see, since they keep or drop whole rows. */
export function joinTexts([first, ...others]: string[][]): string[] {
  return others.length ? first.map((text, row) => [text, ...others.map((texts) => texts[row])].join("\n")) : first;
}

/** The options for opening a table. */
export function withFirstText<Options extends { text?: string | string[] }>(options: Options) {
  return { ...options, text: [options.text].flat()[0] as string | undefined };
}
