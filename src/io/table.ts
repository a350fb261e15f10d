// The one way into any input.
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../base/errors.ts";
import { type Block, cutBlocks, type Layout } from "./block.ts";
import { findColumn, listNames, type Roles } from "./columns/roles.ts";
import { ColumnTypes } from "./columns/types.ts";
import { settleDateOrder } from "./dates/order.ts";
import { type Detected, detect, openRows, type TextFormat } from "./detect.ts";
import { expandPages } from "./formats/json/pages.ts";
import { RecordRows } from "./formats/json/rows.ts";
import { MAX_ROW_BYTES, refuseTooManyColumns } from "./limits.ts";
import type { ColumnOptions, ReadOptions } from "./options.ts";
import type { Rows } from "./rows.ts";
import { openSource, type Source, STANDARD_STREAM } from "./source.ts";

const ENOUGH_TO_DETECT = 1 << 16;
const TABLE_FILE = /^[^._].*\.(csv|tsv|tab|txt|jsonl?|ndjson|js|parquet|xlsx|gz|zst)$/i;
const SYSTEM_FAULTS: Record<string, string> = {
  ENOENT: "There is no such file.",
  ENOTDIR: "There is no such file.",
  EACCES: "You have no permission to read it.",
};

export class Table {
  readonly layout: Layout;
  readonly format: TextFormat | "parquet" | "xlsx";
  /** For JSON, the keys of the first rows; `allColumns` reads to the end. */
  readonly columns: string[];
  readonly roles: Roles;

  constructor(
    readonly path: string,
    readonly source: Source,
    readonly detected: Detected,
  ) {
    this.layout = detected.layout;
    this.format = source.container ?? detected.format;
    this.columns = this.layout.columns;
    this.roles = this.layout.roles;
  }

  get hasPlaces(): boolean {
    return Boolean(this.roles.place ?? this.roles.country ?? this.roles.lat);
  }

  get encoding(): string {
    return this.source.encoding;
  }

  /** The column that a name in any case, a position from 1 or a dotted path stands for. */
  column(asked: string): string {
    try {
      return findColumn(this.detected.sample, asked);
    } catch (error) {
      throw inFile(this.path, error);
    }
  }

  /** Fails, naming the candidates and the flag, unless a column plays the role. */
  require(role: keyof ColumnOptions): void {
    if (this.roles[role]) return;
    const { sample } = this.detected;
    if (!this.columns.length && sample.problems.size) {
      const cause = `No row can be read. At line ${sample.line(0)}, ${sample.problems.get(0)?.message}`;
      throw inFile(this.path, new InputError(`${cause}. If the file is not JSON, name its --format.`));
    }
    const candidates = this.detected.candidates[role];
    const cause = candidates ? `Several columns may hold the ${role}` : `No column seems to hold the ${role}`;
    throw inFile(
      this.path,
      new InputError(`${cause}. Name one with --${role}: ${listNames(candidates ?? this.columns)}.`),
    );
  }

  /** Settles the time column and its order of day and month, reading ahead as far as that takes. Call it before `times()`. */
  async settleDates(): Promise<void> {
    if (this.detected.candidates.time) this.require("time");
    if (this.roles.time) this.layout.dateOrder ??= await settleDateOrder(this);
  }

  /** Every column, also those that only a late JSON record has, with the Parquet type that its values fit. */
  async columnTypes(): Promise<ColumnTypes> {
    const types = new ColumnTypes(this.columns);
    if (this.layout.syntax !== "json") return types.allText();
    for await (const rows of this.lookAhead()) {
      for (let row = 0; rows instanceof RecordRows && row < rows.length; row++) types.see(rows.parsed(row));
      refuseTooManyColumns(types.size);
    }
    return types;
  }

  async allColumns(): Promise<string[]> {
    return this.format === "parquet" ? this.columns : (await this.columnTypes()).names();
  }

  /** All rows. A file can be read again; a pipe cannot. */
  async *batches(): AsyncGenerator<Rows> {
    for await (const block of this.blocks({ lastPass: true })) yield openRows(block, this.layout);
  }

  /** All rows, leaving a pipe to be read once more. */
  async *lookAhead(): AsyncGenerator<Rows> {
    for await (const block of this.blocks({ lastPass: false })) yield openRows(block, this.layout);
  }

  async *blocks({ lastPass, maxRows = Infinity }: { lastPass: boolean; maxRows?: number }): AsyncGenerator<Block> {
    try {
      for await (const block of cutBlocks(this.source.read(lastPass), this.detected.newScanner(), maxRows)) {
        yield this.detected.paged ? expandPages(block) : block;
      }
    } catch (error) {
      throw inFile(this.path, error);
    }
  }
}

/** Opens a file of any supported kind, or standard input for `-`. It need have no text column. */
export async function openTable(path: string, options: ReadOptions = {}): Promise<Table> {
  let source: Source | undefined;
  try {
    source = await openSource(path, options);
    return new Table(path, source, await detectIn(source, path, options));
  } catch (error) {
    source?.close();
    throw inFile(path, error);
  }
}

/** Reads no more than it must, so that a slow pipe's first row is not kept waiting. */
async function detectIn(source: Source, path: string, options: ReadOptions): Promise<Detected> {
  const extension = /\.(\w+)(\.gz|\.zst)?$/.exec(path.toLowerCase())?.[1] ?? "";
  const settings = (): ReadOptions => {
    if (source.container === "xlsx") return { ...options, format: "csv", delimiter: "," };
    return source.container ? { ...options, format: "jsonl" } : options;
  };
  let head = Buffer.alloc(0);
  let wanted = 0;
  for await (const chunk of source.read(false)) {
    head = Buffer.concat([head, chunk]);
    const ample = head.length >= ENOUGH_TO_DETECT;
    if (head.length < wanted || (!ample && source.size !== undefined)) continue;
    try {
      const found = detect(head, false, source.container ?? extension, settings());
      if (head.length > MAX_ROW_BYTES || (found.sample.length && (ample || found.layout.roles.text))) return found;
    } catch (error) {
      // The column that was asked for may be in a row yet to come.
      if (head.length > MAX_ROW_BYTES || (ample && head.includes("\n"))) throw error;
    }
    if (ample) wanted = Math.min(2 * head.length, MAX_ROW_BYTES + 1);
  }
  return detect(head, true, source.container ?? extension, settings());
}

/** Opens several inputs. A folder stands for the tables in it, in order of name. */
export async function openTables(paths: readonly string[], options: ReadOptions = {}): Promise<Table[]> {
  const tables: Table[] = [];
  for (const path of await listInputs(paths)) tables.push(await openTable(path, options));
  // An empty file beside others has no say in the columns or the format.
  const filled = tables.filter(({ detected, layout }) => detected.sample.length || layout.header);
  if (!filled.length && tables[0].source.size !== undefined)
    throw inFile(tables[0].path, new InputError("It is empty."));
  return filled.length ? filled : tables;
}

/** Lets `work` use the tables, and then closes them: a pipe left open would keep the process alive. */
export async function withTables<T>(
  inputs: string | readonly string[],
  options: ReadOptions,
  work: (tables: Table[]) => Promise<T>,
): Promise<T> {
  const tables = await openTables([inputs].flat(), options);
  try {
    return await work(tables);
  } finally {
    for (const { source } of tables) source.close();
  }
}

export async function listInputs(paths: readonly string[]): Promise<string[]> {
  if (!paths.length) throw new InputError("Name at least one input.");
  if (paths.filter((path) => path === STANDARD_STREAM).length > 1)
    throw new InputError("Name standard input only once.");
  const lists = paths.map(async (path) => {
    if (path === STANDARD_STREAM || !(await stat(path).catch(() => undefined))?.isDirectory()) return [path];
    const names = (await readdir(path)).filter((name) => TABLE_FILE.test(name) && !name.startsWith("~$"));
    if (!names.length) throw new InputError(`${path}: The folder holds no CSV, JSON, Parquet, xlsx or text file.`);
    return names.sort(new Intl.Collator("en", { numeric: true }).compare).map((name) => join(path, name));
  });
  return (await Promise.all(lists)).flat();
}

export function inputName(path: string): string {
  return path === STANDARD_STREAM ? "standard input" : path;
}

/** Says in which input a fault lies. */
function inFile(path: string, error: unknown): unknown {
  const message =
    error instanceof InputError ? error.message : SYSTEM_FAULTS[(error as NodeJS.ErrnoException).code ?? ""];
  return message ? new InputError(`${inputName(path)}: ${message}`, { cause: error }) : error;
}
