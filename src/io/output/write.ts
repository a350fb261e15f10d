import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { ColumnTypes } from "../columns/types.ts";
import { CellSpeller } from "../formats/csv/spelling.ts";
import { cellText } from "../formats/json/text.ts";
import { STANDARD_STREAM } from "../input.ts";
import { publish } from "./publish.ts";
import { type OutputKind, outputKindOf, writeFailure } from "./target.ts";

export interface WriteOptions {
  /** Leave cells that a spreadsheet would evaluate as they are. */
  verbatim?: boolean;
  /** For `.csv`, where it is not a comma. */
  delimiter?: string;
  /** Start delimited text with a byte order mark, which Excel needs. */
  bom?: boolean;
}

/** Writes rows in the format of the path's extension, whole or not at all. `-` is CSV on standard output. */
export async function writeTable(
  path: string,
  columns: readonly string[],
  rows: Iterable<readonly unknown[]> | AsyncIterable<readonly unknown[]>,
  { verbatim = false, delimiter = ",", bom = false }: WriteOptions = {},
): Promise<{ escapedCells: number }> {
  const kind: OutputKind = path === STANDARD_STREAM ? { format: "csv", gzip: false } : outputKindOf(path);
  const speller = new CellSpeller(kind.format === "tsv" ? "\t" : delimiter, verbatim);
  const delimited = kind.format === "csv" || kind.format === "tsv";
  const types = new ColumnTypes(columns);
  async function* lines() {
    if (delimited) yield `${bom ? "\ufeff" : ""}${speller.row(columns)}\n`;
    for await (const row of rows) {
      const record = Object.fromEntries(columns.map((name, column) => [name, row[column] ?? null]));
      types.see(record);
      yield `${delimited ? speller.row(row.map(cellText)) || '""' : JSON.stringify(record)}\n`;
    }
  }

  if (path === STANDARD_STREAM) {
    await pipeline(lines, process.stdout, { end: false });
    return { escapedCells: speller.escaped };
  }
  const draft = join(dirname(path), `.${randomUUID()}.draft`);
  try {
    await mkdir(dirname(path), { recursive: true });
    await pipeline(lines, createWriteStream(draft, { flush: true }));
    await publish(draft, path, kind, { types: types.list() });
  } catch (error) {
    throw writeFailure(path, error);
  } finally {
    await rm(draft, { force: true }).catch(() => {});
  }
  return { escapedCells: speller.escaped };
}
