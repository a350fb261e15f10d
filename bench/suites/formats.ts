// The same million posts in each streaming format, written back in the same format where that can be done.

import { execFileSync } from "node:child_process";
import { createReadStream, createWriteStream, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { DuckDBInstance } from "@duckdb/node-api";
import { replaceWhole } from "../../src/base/whole-file.ts";
import { type Bench, TONEMILL, timeProcess } from "../harness.ts";
import { postsCsv } from "../posts.ts";
import { MILLION, speedOf } from "../rows.ts";

type Convert = (csv: string, to: string) => Promise<unknown>;

const copyAs =
  (settings: string, columns = "*"): Convert =>
  async (csv, to) => {
    const connection = await (await DuckDBInstance.create()).connect();
    const from = `read_csv($csv, header = true, all_varchar = true, delim = ',', quote = '"', escape = '"')`;
    await connection.run(`COPY (SELECT ${columns} FROM ${from}) TO $to (${settings})`, { csv, to });
  };

const FORMATS: [input: string, output: string, convert?: Convert][] = [
  ["csv", "csv"],
  ["jsonl", "jsonl", copyAs("FORMAT json")],
  ["json", "jsonl", copyAs("FORMAT json, ARRAY true")],
  ["txt", "jsonl", copyAs("FORMAT csv, HEADER false, QUOTE '', ESCAPE ''", "regexp_replace(text, '\\s+', ' ', 'g')")],
  ["csv.gz", "csv", (csv, to) => pipeline(createReadStream(csv), createGzip({ level: 1 }), createWriteStream(to))],
  ["csv.zst", "csv", async (csv, to) => execFileSync("zstd", ["-q", csv, "-o", to])],
  ["parquet", "parquet", copyAs("FORMAT parquet")],
];

export async function run(bench: Bench): Promise<void> {
  const csv = postsCsv(bench, MILLION);
  let csvSeconds: number | undefined;
  for (const [from, to, convert] of FORMATS) {
    const [input, output] = [csv.replace(/csv$/, from), join(bench.scratch, `scored-as.${to}`)];
    if (convert && !existsSync(input)) await replaceWhole(input, (temporary) => convert(csv, temporary));
    const timing = timeProcess(bench, [...TONEMILL, "score", input, "-o", output]);
    csvSeconds ??= timing.seconds;
    bench.record({ From: from, To: to, ...speedOf(MILLION, timing), "Time against CSV": timing.seconds / csvSeconds });
    rmSync(output);
  }
}
