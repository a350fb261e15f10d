// Rows are first written as CSV or JSON Lines. Here that draft is packed into its final form.
import { createReadStream, createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { moveOver, replaceWhole } from "../../base/whole-file.ts";
import { asBuffer, cutBlocks, LF } from "../block.ts";
import { LineScanner } from "../formats/json/scanners.ts";
import { parseExactly } from "../formats/json/text.ts";
import type { ParquetPlan } from "../formats/parquet/write.ts";
import type { OutputKind } from "./target.ts";

/** Turns a finished draft into the output. `plan` gives the columns of a draft in JSON Lines. */
export async function publish(draft: string, path: string, { format, gzip }: OutputKind, plan: ParquetPlan) {
  if (!gzip && (format === "csv" || format === "tsv" || format === "jsonl")) return moveOver(draft, path);
  await replaceWhole(path, async (temporary) => {
    if (format === "parquet")
      return (await import("../formats/parquet/write.ts")).writeParquet(temporary, plan, recordsOf(draft));
    if (format === "xlsx")
      return (await import("../formats/xlsx/write.ts")).writeWorkbook(temporary, plan.types, recordsOf(draft));
    const file = createWriteStream(temporary, { flush: true });
    if (format === "json") return pipeline(jsonArray(draft), file);
    return pipeline(createReadStream(draft), (await import("node:zlib")).createGzip(), file);
  });
}

async function* linesOf(path: string): AsyncGenerator<string[]> {
  for await (const { bytes, offsets, lines } of cutBlocks(
    createReadStream(path),
    new LineScanner(LF, true),
    Infinity,
  )) {
    const buffer = asBuffer(bytes);
    yield Array.from(lines, (_, row) => buffer.toString(undefined, offsets[2 * row], offsets[2 * row + 1]));
  }
}

async function* recordsOf(draft: string): AsyncGenerator<Record<string, unknown>[]> {
  for await (const lines of linesOf(draft)) yield parseExactly(`[${lines}]`) as Record<string, unknown>[];
}

async function* jsonArray(draft: string): AsyncGenerator<string> {
  let separator = "";
  yield "[";
  for await (const lines of linesOf(draft)) {
    yield `${separator}\n${lines.join(",\n")}`;
    separator = ",";
  }
  yield "\n]\n";
}
