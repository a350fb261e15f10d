// Parquet in and out, through DuckDB. Loaded on first use.

import { resolve } from "node:path";
import { type DuckDBConnection, DuckDBInstance } from "@duckdb/node-api";
import { InputError } from "../../base/errors.ts";
import type { Chunks } from "../chunks.ts";
import { MAX_ROW_BYTES } from "../limits.ts";

const SETTINGS = {
  autoinstall_known_extensions: "false",
  autoload_known_extensions: "false",
  // It would keep all that has been read in memory.
  enable_external_file_cache: "false",
  // More threads hold more row groups in memory to keep the order.
  threads: "1",
};
const ROW_GROUP_SIZE = 65_536;

const literal = (text: string) => `'${text.replaceAll("'", "''")}'`;
const identifier = (name: string) => `"${name.replaceAll('"', '""')}"`;
/** DuckDB takes a path as a pattern. */
const exactPath = (path: string) => literal(resolve(path).replace(/[*?[]/g, "[$&]"));
const scanOf = (paths: string[]) =>
  `read_parquet([${paths.map(exactPath)}], union_by_name = true, hive_partitioning = false)`;

async function connect() {
  const instance = await DuckDBInstance.create(":memory:", SETTINGS);
  const connection = await instance.connect();
  const close = () => {
    connection.closeSync();
    instance.closeSync();
  };
  return { connection, close };
}

async function describe(connection: DuckDBConnection, scan: string): Promise<string[][]> {
  return (await connection.runAndReadAll(`DESCRIBE SELECT * FROM ${scan}`)).getRows() as string[][];
}

export async function* parquetAsJsonLines(path: string, onShare: (share: number) => void): Chunks {
  const { connection, close } = await connect();
  try {
    const scan = scanOf([path]);
    const [[total]] = (await connection.runAndReadAll(`SELECT count(*) FROM ${scan}`)).getRows();
    const members = (await describe(connection, scan)).map(([name]) => `${literal(name)}: ${identifier(name)}`);
    const result = await connection.stream(`SELECT to_json({${members}})::VARCHAR FROM ${scan}`);
    let done = 0;
    for await (const chunk of result) {
      done += chunk.rowCount;
      onShare(done / Number(total));
      yield Buffer.from(`${chunk.getColumnValues(0).join("\n")}\n`);
    }
    // A stream that fails part of the way just ends.
    if (done !== Number(total)) throw new Error(`only ${done} of its ${total} rows can be read`);
  } catch (error) {
    throw new InputError(`The Parquet data is damaged or cut off (${(error as Error).message.split("\n")[0]}).`);
  } finally {
    close();
  }
}

export interface ParquetPlan {
  /** DuckDB's type for each key of the JSON lines. */
  types: [column: string, type: string][];
  /** Parquet files whose columns go first, row for row, with their types untouched. */
  beside?: { paths: string[]; columns: string[] };
}

export async function jsonLinesToParquet(from: string, to: string, { types, beside }: ParquetPlan): Promise<void> {
  const { connection, close } = await connect();
  try {
    const columns = types.map(([name, type]) => `${literal(name)}: ${literal(type)}`);
    const lines = `read_json(${exactPath(from)}, format = 'newline_delimited', compression = 'uncompressed',
      columns = {${columns}}, hive_partitioning = false, maximum_object_size = ${2 * MAX_ROW_BYTES})`;
    // Two bare scans are read side by side; a subquery would make DuckDB hold one of them whole.
    const selection = beside
      ? `${beside.columns.map((name) => `own.${identifier(name)}`)}, added.* FROM ${scanOf(beside.paths)} own POSITIONAL JOIN ${lines} added`
      : `* FROM ${lines}`;
    await connection.run(`COPY (SELECT ${selection}) TO ${literal(resolve(to))}
      (FORMAT parquet, ROW_GROUP_SIZE ${ROW_GROUP_SIZE}, USE_TMP_FILE false)`);
  } finally {
    close();
  }
}
