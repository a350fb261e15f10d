// How the rows reach Spark. It reads Parquet and any address itself; other files here are first made tidy by our reader.
import { createWriteStream } from "node:fs";
import { readdir, stat, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError } from "../../base/errors.ts";
import { openRows } from "../../io/detect.ts";
import { RAW_COLUMN } from "../../io/formats/json/rows.ts";
import type { ReadOptions } from "../../io/options.ts";
import { type AddedColumn, appendColumns } from "../../io/output/append.ts";
import { COLUMNS } from "../../scored/columns.ts";
import { openCorpusFilter } from "../corpus.ts";
import { removalsOf } from "../filters.ts";
import { refuseEarlierResults } from "../map.ts";
import type { JobOptions } from "../options.ts";
import type { Plan } from "../plan.ts";
import type { Prepared } from "../prepare.ts";
import { listProblems, type Totals } from "../totals.ts";
import { type Cluster, runSql } from "./launch.ts";
import { probeSql, type SparkColumn, type SparkSource } from "./sql.ts";

const MARK_COLUMN = "tm_mark";
const WRITE_AHEAD_BYTES = 8 << 20;
const MOST_TASK_BYTES = 512 << 20;

export function isAddress(path: string): boolean {
  return /^[a-z][a-z\d+.-]+:\//i.test(path);
}

/** A path here, spelled so that Spark takes it neither for HDFS nor for a pattern. */
export function localPattern(path: string): string {
  return `file:${resolve(path).replace(/[*?[\]{}\\]/g, "\\$&")}`;
}

/** Undefined for inputs that Spark does not read itself. */
export async function directSource(inputs: readonly string[], options: ReadOptions): Promise<SparkSource | undefined> {
  const direct = await Promise.all(inputs.map(async (path) => isAddress(path) || (await holdsParquet(path))));
  if (!direct.includes(true)) return undefined;
  if (inputs.length > 1)
    throw new InputError("Give Spark one address, or one file or folder of Parquet. An address may be a pattern.");
  if (!isAddress(inputs[0])) return { reader: "parquet", options: { path: localPattern(inputs[0]) } };

  const [path] = inputs;
  const format = options.format ?? /\.(\w+)(\.gz|\.zst|\.bz2)?\/?$/.exec(path.toLowerCase())?.[1] ?? "";
  if (/^(nd)?jsonl?$/.test(format)) return { reader: "json", options: { path, columnNameOfCorruptRecord: RAW_COLUMN } };
  if (options.format === "lines" || options.format === "fasttext") {
    throw new InputError("From an address Spark reads Parquet, CSV or JSON Lines.");
  }
  if (format !== "csv" && format !== "tsv") return { reader: "parquet", options: { path } };
  const { delimiter = format === "tsv" ? "tab" : ",", header = true, encoding = "UTF-8" } = options;
  const dialect = { sep: delimiter === "tab" ? "\t" : delimiter, header: String(header), encoding };
  return { reader: "csv", options: { path, ...dialect, multiLine: "true", escape: '"' } };
}

async function holdsParquet(path: string): Promise<boolean> {
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  return (isFolder ? await readdir(path, { recursive: true }) : [path]).some((name) => /\.parquet$/i.test(name));
}

/** Asks Spark for a source's columns, and saves its first rows as JSON Lines. */
export async function probe(source: SparkSource, folder: string, cluster: Cluster) {
  const lines = await runSql(probeSql(source), folder, cluster);
  const sample = join(folder, "first rows.jsonl");
  await writeFile(
    sample,
    lines.filter((line) => line.startsWith("\t")).map((line) => `${line.slice(1)}\n`),
  );
  const described = lines.filter((line) => /^[^\t]+\t/.test(line)).map((line) => line.split("\t", 2));
  return { sample, columns: described.map(([name, type]) => [name.trimEnd(), type.trimEnd()] as SparkColumn) };
}

/** The plan for workers that get the rows of `stage`. */
export function stagedPlan({ plan }: Prepared): Plan {
  const [first] = plan.inputs;
  const readingOf = ({ layout: { roles, html, dateOrder }, by }: typeof first) =>
    JSON.stringify([roles, html, dateOrder, by]);
  const other = plan.inputs.find((input) => readingOf(input) !== readingOf(first));
  if (other)
    throw new InputError(
      `${first.name} and ${other.name} differ in their columns or dates. Give Spark inputs of one kind.`,
    );
  const layout = { ...first.layout, syntax: "json" as const, roles: { ...first.layout.roles, mark: [MARK_COLUMN] } };
  const by = first.by.map((key) =>
    "added" in key && key.added === "source" && plan.inputs.length > 1 ? { column: COLUMNS.source } : key,
  );
  return { ...plan, inputs: [{ ...first, layout, by }], style: { ...plan.style, drop: undefined } };
}

/** Each task starts a worker, so tasks should be long. A power of two of equal ones leaves no core idle at the end. */
export async function evenSplits(staged: string): Promise<Record<string, string>> {
  let { size } = await stat(staged);
  while (size > MOST_TASK_BYTES) size = Math.ceil(size / 2);
  return { "spark.sql.files.maxPartitionBytes": `${Math.max(size, MOST_TASK_BYTES / 2)}` };
}

/** Writes the rows as JSON Lines, which Spark can split, each marked if it is malformed or filtered. */
export async function stage({ tables, plan }: Prepared, path: string, options: JobOptions) {
  const problems: Totals["problems"] = [];
  const filter = await openCorpusFilter({ tables, plan }, options.dedupe ?? false);
  async function* lines() {
    let done = 0;
    for (const [input, table] of tables.entries()) {
      const { name } = plan.inputs[input];
      for await (const block of table.blocks({ lastPass: true })) {
        const rows = openRows(block, table.layout);
        if (!options.replace) refuseEarlierResults(rows, name);
        const added: AddedColumn[] = [
          { name: MARK_COLUMN, values: filter?.(block, input) ?? removalsOf(rows, plan.filters, plan.inputs[input]) },
        ];
        if (tables.length > 1)
          added.push({ name: COLUMNS.source, choices: [name], picks: new Uint8Array(rows.length) });
        listProblems(problems, rows, name);
        yield appendColumns(rows, added, plan.style).bytes;
        done += rows.length;
        options.onProgress?.({ stage: "Preparing", done, detail: "rows" });
      }
    }
  }
  await pipeline(lines, createWriteStream(path, { highWaterMark: WRITE_AHEAD_BYTES }), { signal: options.signal });
  return problems;
}
