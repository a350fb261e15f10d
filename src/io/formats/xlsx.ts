// Workbooks in and out. Loaded on first use.
import { buffer } from "node:stream/consumers";
import { unzipSync, zipSync } from "fflate";
import { InputError, unknownChoice } from "../../base/errors.ts";
import type { Chunks } from "../chunks.ts";
import { isTextName } from "../columns/names.ts";
import { MAX_COLUMNS, MAX_UNPACKED_XLSX_BYTES, megabytes } from "../limits.ts";
import type { ReadOptions } from "../options.ts";
import { quoteCell } from "./csv/spelling.ts";

const MAX_SHEET_ROWS = 1_048_576;
const MAX_CELL_CHARACTERS = 32_767;
const ROWS_ABOVE_HEADER = 30;

type Sheet = { sheet: string; data: unknown[][] };

export async function sheetAsCsv(chunks: Chunks, options: ReadOptions): Promise<Buffer> {
  const { default: readWorkbook } = await import("read-excel-file/node");
  let sheets: Sheet[];
  try {
    // Numbers stay as they were written, so that ids keep their digits.
    sheets = await readWorkbook(withinLimits(await buffer(chunks)), { trim: false, parseNumber: String });
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`The workbook is damaged (${(error as Error).message}). Save it again, or as CSV.`);
  }
  const spell = (cell: unknown) => (cell instanceof Date ? spellDate(cell) : quoteCell(String(cell ?? ""), ","));
  return Buffer.concat(chooseSheet(sheets, options).data.map((row) => Buffer.from(`${row.map(spell).join(",")}\n`)));
}

/** Unpacks no more than the sizes that the archive declares, and hands on a copy that cannot claim otherwise. */
function withinLimits(archive: Buffer): Buffer {
  let total = 0;
  const parts = unzipSync(archive, {
    filter: ({ name, originalSize }) => {
      if (!/\.(xml|rels)$/.test(name)) return false;
      total += originalSize;
      if (total <= MAX_UNPACKED_XLSX_BYTES) return true;
      throw new InputError(
        `It unpacks to more than the limit of ${megabytes(MAX_UNPACKED_XLSX_BYTES)}. Save it as CSV.`,
      );
    },
  });
  if (!parts["xl/workbook.xml"]) throw new InputError("It is a ZIP archive, but no workbook. Unpack it first.");
  return Buffer.from(zipSync(parts, { level: 0 }).buffer);
}

function chooseSheet(sheets: Sheet[], { sheet: asked, text }: ReadOptions): Sheet {
  const names = sheets.map(({ sheet }) => sheet);
  if (asked !== undefined) {
    const chosen = sheets.find(({ sheet }) => sheet.toLowerCase() === asked.toLowerCase()) ?? sheets[Number(asked) - 1];
    if (!chosen) throw unknownChoice("sheet", asked, names);
    return chosen;
  }
  const filled = sheets.filter(({ data }) => data.length);
  const withText = filled.filter(({ data }) =>
    data.slice(0, ROWS_ABOVE_HEADER).some((row) => row.some((cell) => isTextName(String(cell), text))),
  );
  const candidates = withText.length ? withText : filled;
  if (candidates.length <= 1) return candidates[0] ?? sheets[0];
  throw new InputError(`Several sheets may hold the posts. Name one with --sheet: ${names.join(", ")}.`);
}

/** A workbook's dates have no zone, and as fractions of a day they may fall a millisecond short. */
function spellDate(date: Date): string {
  const rounded = new Date(Math.round(date.getTime() / 1000) * 1000).toJSON() ?? "";
  return rounded.replace(/(T00:00:00)?\.000Z$/, "").replace("T", " ");
}

/** Every string is stored as text, which a spreadsheet never evaluates. */
export async function writeWorkbook(path: string, rows: AsyncIterable<(string | number | null)[]>): Promise<void> {
  const sheet = [];
  for await (const row of rows) {
    if (sheet.length === MAX_SHEET_ROWS) throw tooLargeForSheet(`${MAX_SHEET_ROWS} rows`);
    if (row.length > MAX_COLUMNS) throw tooLargeForSheet(`${MAX_COLUMNS} columns`);
    if (row.some((cell) => typeof cell === "string" && cell.length > MAX_CELL_CHARACTERS)) {
      throw tooLargeForSheet(`${MAX_CELL_CHARACTERS} characters in a cell, and row ${sheet.length} has more`);
    }
    sheet.push(row.map((cell) => (typeof cell === "string" ? escapeForXml(cell) : cell)));
  }
  const { default: write } = await import("write-excel-file/node");
  await write(sheet, { stickyRowsCount: 1 }).toFile(path);
}

/** XML cannot hold control characters, so workbooks spell them `_x0001_`. */
function escapeForXml(text: string): string {
  const spell = (character: string) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;
  return text.replace(/_(?=x[\da-fA-F]{4}_)|[^\P{Cc}\t\n]/gu, spell);
}

function tooLargeForSheet(limit: string): InputError {
  return new InputError(`A workbook holds at most ${limit}. Write .csv, .jsonl or .parquet instead.`);
}
