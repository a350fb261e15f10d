// Works out from the first bytes how a text is laid out, and how to cut it into rows.
import { InputError } from "../base/errors.ts";
import { type Block, type Layout, lineEndOf, type Scanner } from "./block.ts";
import { distinctNames } from "./columns/names.ts";
import { chooseRoles, type Roles } from "./columns/roles.ts";
import { type KnownExport, SENTIMENT140_COLUMNS } from "./exports/known.ts";
import { CsvRows } from "./formats/csv/rows.ts";
import { CsvScanner, type CsvShape } from "./formats/csv/scanner.ts";
import { sniffCsv } from "./formats/csv/sniff.ts";
import { expandPages, postsOfRow } from "./formats/json/pages.ts";
import { RecordRows } from "./formats/json/rows.ts";
import { LineScanner, REMARK, ValueScanner } from "./formats/json/scanners.ts";
import { refuseTooManyColumns } from "./limits.ts";
import type { ReadOptions } from "./options.ts";
import type { Rows } from "./rows.ts";

const SAMPLE_ROWS = 200;
const OPENING_BYTES = 1 << 16;
const SENTIMENT140_ROW = /^"?[024]"?\W+\d+\W+\w{3} \w{3} \d\d [\d:]+ \w+ \d{4}\W/m;
const ARCHIVE_PREFIX = /^\s*window\.YTD\.[\w.]+\s*=/;

export type TextFormat = NonNullable<ReadOptions["format"]>;

export interface Detected {
  format: TextFormat;
  layout: Layout;
  candidates: Roles;
  known?: KnownExport;
  sample: Rows;
  /** Lines above the header that were passed over. */
  titleLines: number;
  /** Its records are pages of posts. */
  paged: boolean;
  newScanner(): Scanner;
}

export function openRows(block: Block, layout: Layout): Rows {
  return layout.syntax === "csv" ? new CsvRows(block, layout) : new RecordRows(block, layout);
}

/** `extension` has no dot. It decides only what the content leaves open. */
export function detect(head: Buffer, final: boolean, extension: string, options: ReadOptions): Detected {
  const opening = head.toString(undefined, 0, OPENING_BYTES);
  if (opening.slice(0, 200).split("\0").length > 4) {
    throw new InputError("It is not text. If it is UTF-16 with no byte order mark, add --encoding utf-16le.");
  }
  const asked = options.format ?? (options.delimiter ? "csv" : recordFormat(opening.replace(REMARK, ""), extension));
  const delimited = !asked || asked === "csv" || asked === "tsv";
  const surelyTable = asked !== undefined || extension === "csv" || extension === "tsv";
  const shape = delimited ? sniffCsv(head, final, options, surelyTable) : undefined;
  const format = shape ? (shape.delimiter === "\t" ? "tsv" : "csv") : (asked ?? "lines");
  const newScanner = scannerMaker(shape ?? format, lineEndOf(head), ARCHIVE_PREFIX.exec(opening)?.[0].length ?? 0);

  let { block } = newScanner().scan(head, final, SAMPLE_ROWS);
  const syntax = shape ? "csv" : format === "lines" || format === "fasttext" ? format : "json";
  const paged = syntax === "json" && extension !== "parquet" && holdsPages(block, options.text);
  if (paged) block = expandPages(block);
  const layout: Layout = {
    syntax,
    delimiter: shape?.delimiter ?? ",",
    columns: shape ? columnsOf(shape, opening) : syntax === "fasttext" ? ["label", "text"] : ["text"],
    header: shape?.header,
    roles: {},
    dateOrder: options.dateOrder,
    timeZone: options.timeZone ?? "UTC",
  };
  const sample = openRows(block, layout);
  if (sample instanceof RecordRows && syntax === "json" && sample.length) layout.columns = keysOf(sample);

  const { roles, candidates, known } = chooseRoles(sample, options);
  Object.assign(layout, { roles, html: known?.html });
  if (shape && roles.text) shape.textColumn = layout.columns.indexOf(roles.text[0]);
  const titleLines = shape ? shape.skipLines - (shape.header ? 1 : 0) : 0;
  return { format, layout, candidates, known, sample, titleLines, paged, newScanner };
}

/** Not when the text that was asked for is only in the records as they stand. */
function holdsPages(block: Block, text: string | undefined): boolean {
  const posts = Array.from(block.lines, (_, row) => postsOfRow(block, row)).find((found) => found?.length);
  if (!posts || text === undefined || /^\d+$/.test(text)) return posts !== undefined;
  const key = text.split(".")[0].toLowerCase();
  return posts.some((post) => Object.keys(post).some((name) => name.toLowerCase() === key));
}

function scannerMaker(kind: CsvShape | TextFormat, lineEnd: number, prefixBytes: number): () => Scanner {
  if (typeof kind === "object") return () => new CsvScanner(kind);
  return kind === "json" ? () => new ValueScanner(prefixBytes) : () => new LineScanner(lineEnd, kind === "jsonl");
}

/** Undefined for what may be delimited text or plain lines. */
function recordFormat(opening: string, extension: string): TextFormat | undefined {
  if (ARCHIVE_PREFIX.test(opening) || /^\s*\[\s*([{"]|\]|$)/.test(opening)) return "json";
  const indented = /^\s*\{[ \t\r]*\n|^\s*\{"[^\n]*[,[{][ \t\r]*\n\s+["{]/.test(opening);
  if (indented) return "json";
  // The first line may be the broken one.
  if (/^\s*\{\s*["}]|^[^\n]*\n\{"[^\n]*\}\r?(\n|$)/.test(opening) || /^(nd)?jsonl?$/.test(extension)) return "jsonl";
  return /^[^\n,]*(?<!\S)__label__\S|^\s*__label__\S/.test(opening) ? "fasttext" : undefined;
}

function columnsOf({ header, width }: CsvShape, opening: string): string[] {
  if (header) return distinctNames(header);
  const known = width === 1 ? ["text"] : width >= 6 && SENTIMENT140_ROW.test(opening) ? SENTIMENT140_COLUMNS : [];
  return distinctNames(Array.from({ length: width }, (_, column) => known[column] ?? ""));
}

function keysOf(sample: RecordRows): string[] {
  const keysAt = (_: unknown, row: number) => (sample.problems.has(row) ? [] : Object.keys(sample.parsed(row)));
  const keys = new Set(Array.from({ length: sample.length }, keysAt).flat());
  refuseTooManyColumns(keys.size);
  return [...keys];
}
