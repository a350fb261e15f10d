// Rows that are records: JSON objects, and plain or fastText lines read as `{label, text}`.
import type { Block } from "../../block.ts";
import type { Layout } from "../../layout.ts";
import { MAX_NESTING } from "../../limits.ts";
import { follow } from "../../paths.ts";
import { Rows } from "../../rows.ts";
import { isObject, mended, nestsDeeperThan, onOneLine, parseExactly, tryParse } from "./text.ts";

/** The column that keeps the text of a record which is not valid JSON. */
export const RAW_COLUMN = "tm_raw";
const FASTTEXT_LABEL = /(?<=^|\s)__label__(\S+)\s?/g;

type Json = Record<string, unknown>;

export class RecordRows extends Rows {
  private readonly records: Json[];
  /** The JSON of rows whose bytes are not already one valid object on one line. */
  readonly rewritten = new Map<number, string>();

  constructor(block: Block, layout: Layout) {
    super(block, layout);
    this.records = new Array(this.length);
    for (let row = 0; row < this.length; row++) this.records[row] = this.parse(row);
  }

  values(path: string): unknown[] {
    const steps = path.split(".");
    const pick = (record: Json) => (Object.hasOwn(record, path) ? record[path] : follow(record, steps));
    return this.records.map((record, row) => {
      const value = pick(record);
      const mayBeRounded =
        typeof value === "number" ? Math.abs(value) > Number.MAX_SAFE_INTEGER : value instanceof Object;
      return mayBeRounded ? pick(this.record(row)) : value;
    });
  }

  record(row: number): Json {
    const json = this.json(row);
    return /\d{16}/.test(json) ? (parseExactly(json) as Json) : this.records[row];
  }

  /** Quicker than `record`, but numbers above 2^53 are rounded. */
  parsed(row: number): Json {
    return this.records[row];
  }

  /** The row as one line of JSON, with its numbers as they were written. */
  json(row: number): string {
    return this.rewritten.get(row) ?? this.written(row);
  }

  private written(row: number): string {
    return this.bytes.toString(undefined, this.block.offsets[2 * row], this.block.offsets[2 * row + 1]);
  }

  private parse(row: number): Json {
    const text = this.written(row);
    if (this.layout.syntax === "lines") return this.rewrite(row, { text });
    if (this.layout.syntax === "fasttext") return this.rewrite(row, fastTextRecord(text));
    if (nestsDeeperThan(text, MAX_NESTING)) return this.reject(row, `it nests deeper than the limit of ${MAX_NESTING}`);
    let json = text;
    let value = tryParse(json);
    if (value === undefined) {
      json = mended(text);
      value = tryParse(json);
    }
    if (typeof value === "string" || value === null) return this.rewrite(row, { text: value });
    if (!isObject(value))
      return this.reject(row, value === undefined ? "it is not valid JSON" : "it is no JSON object");
    if (json !== text || json.includes("\n") || json.includes("\r")) this.rewritten.set(row, onOneLine(json));
    return value;
  }

  private rewrite(row: number, record: Json): Json {
    this.rewritten.set(row, JSON.stringify(record));
    return record;
  }

  private reject(row: number, message: string): Json {
    this.problems.set(row, { status: "malformed", message });
    return this.rewrite(row, { [RAW_COLUMN]: this.written(row) });
  }
}

/** A line with several labels gets a list of them. */
function fastTextRecord(line: string): Json {
  const labels: string[] = [];
  const text = line.replace(FASTTEXT_LABEL, (_, label) => {
    labels.push(label);
    return "";
  });
  return { label: labels.length > 1 ? labels : (labels[0] ?? null), text: text.trim() };
}
