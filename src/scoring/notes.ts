import { basename } from "node:path";
import { plural } from "../base/wording.ts";
import { inputName, type Table } from "../io/table.ts";
import { accountingOf, type Totals } from "./totals.ts";

const ORDER_WORDS = { dmy: "day first", mdy: "month first", ymd: "year first" };

/** What a reader should know about how the rows were read and written. It names no folder, since reports get forwarded. */
export function notesOn(tables: Table[], totals: Totals): string[] {
  const notes: string[] = [];
  for (const { path, layout, source, detected } of tables) {
    const name = basename(inputName(path));
    if (!/^utf/i.test(source.encoding)) notes.push(`${name} was read as ${source.encoding}.`);
    if (detected.titleLines)
      notes.push(`${plural(detected.titleLines, "line")} above the table in ${name} held no rows.`);
    if (detected.sample.role("id").some((id) => /^\d[.,]\d+E\+\d+$/.test(id))) {
      notes.push(
        `The ids in ${name} were rounded by a spreadsheet, to the likes of 1.25E+18, before Tonemill read them.`,
      );
    }
    if (layout.dateOrder) notes.push(`Dates in ${name} were read ${ORDER_WORDS[layout.dateOrder]}.`);
  }
  for (const { input, line, message } of totals.problems) {
    notes.push(`The row at line ${line} of ${basename(input)} is malformed: ${message}.`);
  }
  const unlisted = (accountingOf(totals).reasons.malformed ?? 0) - totals.problems.length;
  if (unlisted)
    notes.push(`The status "malformed" marks ${plural(unlisted, totals.problems.length ? "more row" : "row")}.`);
  return notes;
}
