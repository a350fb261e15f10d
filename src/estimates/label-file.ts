// Reads a sample back after people have labelled it, in whatever way their spreadsheet saved it.
import { InputError } from "../base/errors.ts";
import { cellText } from "../io/formats/json/text.ts";
import { inputName } from "../io/input.ts";
import type { ReadOptions } from "../io/options.ts";
import { type OwnOutput, peekAtTable } from "../io/output/overwrite.ts";
import { isMissing } from "../io/rows.ts";
import { openTable, type Table } from "../io/table.ts";
import { decimalOf, type TableInput, unescaped } from "../scored/file.ts";
import { SAMPLE_COLUMNS } from "../scored/own-output.ts";
import { recordedRun } from "../scored/recorded-run.ts";
import { NO_STRATUM, readRecord, type SampleRecord } from "./sample-record.ts";

export const DESIGN_COLUMNS: string[] = Object.values(SAMPLE_COLUMNS);

export interface SampledRow {
  /** Its row in the scored file. */
  number: number;
  stratum: string;
  weight: number;
  /** Empty if the column was removed. */
  text: string;
  line: number;
  /** All its cells, by column. */
  cells: Record<string, unknown>;
}

export interface LabelFile {
  name: string;
  table: Table;
  columns: string[];
  record: SampleRecord;
  rows: SampledRow[];
}

export const isBlank = (cell: string) => !cell.trim() || isMissing(cell.trim());

export function faultAt({ name }: Pick<LabelFile, "name">, line: number, message: string): InputError {
  return new InputError(`${name}, line ${line}: ${message}`);
}

export async function readLabelFile(input: TableInput): Promise<LabelFile> {
  const table = await openTable(input);
  const [name, columns] = [inputName(table.path), await table.allColumns()];
  const absent = DESIGN_COLUMNS.filter((column) => !columns.includes(column));
  if (absent.length > 0) {
    table.source.close();
    throw new InputError(
      `${name} has no column ${absent.join(", ")}. Labels must go in the file that "tonemill sample" wrote, with its columns kept.`,
    );
  }
  const textColumn = columns.find((column) => column.trim().toLowerCase() === "text") ?? "";
  const rows = new Map<number, SampledRow>();
  let recordCell: string | undefined;
  for await (const batch of table.batches()) {
    for (let at = 0; at < batch.length; at++) {
      const [line, cells] = [batch.line(at), batch.record(at)];
      const fail = (message: string) => faultAt({ name }, line, message);
      const problem = batch.problems.get(at);
      if (problem) throw fail(problem.message);
      const [numberCell, stratum, weightCell, drawnFrom] = DESIGN_COLUMNS.map((each) => cellText(cells[each]).trim());
      const text = unescaped(cellText(cells[textColumn]));
      // An emptied row, or one of the user's own, such as a total.
      if (!numberCell && !stratum && isBlank(text)) continue;
      const [number, weight] = [Number(numberCell), decimalOf(weightCell)];
      const isWeighed = stratum === NO_STRATUM || (weight > 0 && Number.isFinite(weight));
      if (!Number.isInteger(number) || number < 1 || !isWeighed) {
        throw fail('tm_row or tm_weight is not as "tonemill sample" wrote it. Only the label columns may be changed.');
      }
      if (rows.has(number)) {
        throw fail(`row ${number} is listed twice. Give each further coder a column of their own, such as label_b.`);
      }
      recordCell ??= drawnFrom;
      if (drawnFrom !== recordCell) {
        throw fail(
          'tm_sample differs from the lines above, so this row is from another sample. Samples cannot be pasted together: grow one with "tonemill sample" instead.',
        );
      }
      rows.set(number, { number, stratum, weight, text, line, cells });
    }
  }
  if (recordCell === undefined) throw new InputError(`${name} has no rows.`);
  return { name, table, columns, record: readRecord(recordCell), rows: [...rows.values()] };
}

/** Labels cost hours to make, and a coder may have put them in a column of any name. */
export const BLANK_SAMPLE: OwnOutput = {
  name: "a sample",
  refusal: "holds labels, or is no sample",
  isOwn: (path) =>
    peekAtTable(path, async (table) => {
      const columns = await table.allColumns();
      const others = columns.filter((column) => ![...DESIGN_COLUMNS, "text"].includes(column));
      if (!columns.includes(SAMPLE_COLUMNS.sample)) return false;
      for await (const batch of table.batches()) {
        if (batch.problems.size > 0 || others.some((column) => !batch.cells(column).every(isBlank))) return false;
      }
      return true;
    }),
};

/** Times are read as asked, or else as `analyze` read them, or else as `sample` did. */
export async function readingFor(scored: TableInput, { record }: LabelFile, asked: ReadOptions): Promise<ReadOptions> {
  const run = await recordedRun(scored);
  return {
    ...asked,
    time: asked.time ?? (run.time ? undefined : record.time),
    timeZone: asked.timeZone ?? run.timeZone ?? record.timeZone,
    dateOrder: asked.dateOrder ?? run.dateOrder ?? record.dateOrder,
  };
}
