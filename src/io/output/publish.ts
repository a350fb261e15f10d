// Rows are first written as CSV or JSON Lines. Here that draft is packed into its final form.
import { createReadStream, createWriteStream } from "node:fs";
import { rename } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { replaceWhole } from "../../base/whole-file.ts";
import { asBuffer, cutBlocks, LF } from "../block.ts";
import { isNumeric } from "../columns/types.ts";
import { LineScanner } from "../formats/json/scanners.ts";
import { cellText, parseExactly } from "../formats/json/text.ts";
import type { ParquetPlan } from "../formats/parquet.ts";
import type { OutputKind } from "./target.ts";

/** Turns a finished draft into the output. `plan` gives the columns of a draft in JSON Lines. */
export async function publish(draft: string, path: string, { format, gzip }: OutputKind, plan: ParquetPlan) {
  if (!gzip && (format === "csv" || format === "tsv" || format === "jsonl")) return rename(draft, path);
  await replaceWhole(path, async (temporary) => {
    if (format === "parquet") return (await import("../formats/parquet.ts")).jsonLinesToParquet(draft, temporary, plan);
    if (format === "xlsx") return (await import("../formats/xlsx.ts")).writeWorkbook(temporary, sheetRows(draft, plan));
    const file = createWriteStream(temporary, { flush: true });
    if (format === "json") return pipeline(jsonArray(draft), file);
    return pipeline(createReadStream(draft), (await import("node:zlib")).createGzip(), file);
  });
}

async function* linesOf(path: string): AsyncGenerator<string> {
  for await (const { bytes, offsets } of cutBlocks(createReadStream(path), new LineScanner(LF, true), Infinity)) {
    for (let at = 0; at < offsets.length; at += 2)
      yield asBuffer(bytes).toString(undefined, offsets[at], offsets[at + 1]);
  }
}

async function* jsonArray(draft: string): AsyncGenerator<string> {
  let separator = "";
  yield "[";
  for await (const line of linesOf(draft)) {
    yield `${separator}\n${line}`;
    separator = ",";
  }
  yield "\n]\n";
}

async function* sheetRows(draft: string, { types }: ParquetPlan): AsyncGenerator<(string | number | null)[]> {
  yield types.map(([name]) => name);
  for await (const line of linesOf(draft)) {
    const record = new Map(Object.entries(parseExactly(line) as object));
    yield types.map(([name, type]) =>
      isNumeric(type) ? (record.get(name) ?? null) : cellText(record.get(name)) || null,
    );
  }
}
