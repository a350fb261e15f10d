// Output formats. Rows are first written as CSV or JSON Lines, and that draft is then packed into its final form.
import { createReadStream, createWriteStream } from "node:fs";
import { rename, stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { InputError } from "../base/errors.ts";
import { replaceWhole } from "../base/whole-file.ts";
import { asBuffer, cutBlocks, LF } from "./block.ts";
import { isNumeric } from "./column-types.ts";
import { LineScanner } from "./json/scanners.ts";
import { cellText, parseExactly } from "./json/text.ts";
import type { ParquetPlan } from "./parquet.ts";

export const OUTPUT_FORMATS = ["csv", "tsv", "jsonl", "json", "parquet", "xlsx"] as const;

export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

export interface OutputKind {
  format: OutputFormat;
  gzip: boolean;
}

export function outputKindOf(path: string): OutputKind {
  const [, extension = "", gzip] = /\.(\w+?)(\.gz)?$/.exec(path.toLowerCase()) ?? [];
  const format = OUTPUT_FORMATS.find((name) => name === (extension === "ndjson" ? "jsonl" : extension));
  if (format && !(gzip && ["json", "parquet", "xlsx"].includes(format))) return { format, gzip: Boolean(gzip) };
  const endings = `${OUTPUT_FORMATS.map((name) => `.${name}`).join(", ")}, .csv.gz, .tsv.gz or .jsonl.gz`;
  throw new InputError(`${path}: The name of the output picks its format. End it in ${endings}.`);
}

/** Also sees through links and other spellings of a path. */
export async function refuseToReplaceInput(output: string, inputs: readonly string[]): Promise<void> {
  const identify = async (path: string) => {
    const info = await stat(path, { bigint: true }).catch(() => undefined);
    return info?.isFile() ? `${info.dev}:${info.ino}` : undefined;
  };
  const target = await identify(output);
  if (!target) return;
  for (const input of inputs) {
    if (target === (await identify(input === "-" ? "/dev/stdin" : input))) {
      throw new InputError(`${output} is an input, and is never replaced. Choose another name for the output.`);
    }
  }
}

/** Turns a finished draft into the output. `plan` gives the columns of a draft in JSON Lines. */
export async function publish(draft: string, path: string, { format, gzip }: OutputKind, plan: ParquetPlan) {
  if (!gzip && (format === "csv" || format === "tsv" || format === "jsonl")) return rename(draft, path);
  await replaceWhole(path, async (temporary) => {
    if (format === "parquet") return (await import("./parquet.ts")).jsonLinesToParquet(draft, temporary, plan);
    if (format === "xlsx") return (await import("./xlsx.ts")).writeWorkbook(temporary, sheetRows(draft, plan));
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

/** Puts a failure to write into words. */
export function writeFailure(path: string, error: unknown): unknown {
  const { code = "", message } = error as NodeJS.ErrnoException;
  if (["ENOSPC", "EDQUOT", "EFBIG"].includes(code) || /No space left on device/.test(message)) {
    return new Error(`Cannot write ${path}: the disk is full. Free some space and run it again.`, { cause: error });
  }
  if (!["EACCES", "EROFS", "EISDIR", "ENOTDIR", "EEXIST", "EPERM"].includes(code)) return error;
  return new InputError(`Cannot write ${path} (${message}). Choose another place for the output.`, { cause: error });
}
