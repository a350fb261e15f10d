// Writes rows with new columns after their own. Where the syntax stays the same, a row's bytes are copied untouched.
import { isUtf8 } from "node:buffer";
import { QUOTE, SPACE } from "../block.ts";
import { CsvRows } from "../formats/csv/rows.ts";
import { CellSpeller, mayBeFormula } from "../formats/csv/spelling.ts";
import type { RecordRows } from "../formats/json/rows.ts";
import { cellText, membersOf } from "../formats/json/text.ts";
import type { Rows } from "../rows.ts";
import { ByteSink } from "./byte-sink.ts";

const ADDED_BYTES_GUESS = 28;
const [BRACE, COMMA] = [Buffer.from("{"), Buffer.from(",")];

/** How rows are written. Plain data. */
export interface RowStyle {
  syntax: "csv" | "json";
  delimiter: string;
  verbatim: boolean;
  /** For CSV, the input's columns to write. In JSON each row has its own. */
  columns: string[];
  /** Columns of the input to leave out, as a regular expression. */
  drop?: string;
  /** Write only the new columns. */
  addedOnly?: boolean;
}

/** A new column: one of a few values (-1 for none), fractions in a row-major table, or any JSON values. */
export type AddedColumn =
  | { name: string; choices: readonly unknown[]; picks: ArrayLike<number> }
  | { name: string; fractions: Float32Array; first: number; stride: number; picks: ArrayLike<number> }
  | { name: string; values: readonly unknown[] };

type WriteRow = (row: number) => void;

export function appendColumns(rows: Rows, added: AddedColumn[], style: RowStyle) {
  const speller = new CellSpeller(style.delimiter, style.verbatim);
  const sink = new ByteSink(rows.bytes, rows.bytes.length + rows.length * added.length * ADDED_BYTES_GUESS);
  const csv = style.syntax === "csv";
  const writeOwn = csv ? ownAsCsv(rows, style, sink, speller) : ownAsJson(rows, style, sink);
  const writers = added.map((column, at) => {
    const lead = csv ? style.delimiter : `${at ? "," : ""}${JSON.stringify(column.name)}:`;
    return addedWriter(column, lead, sink, csv ? (value) => speller.cell(cellText(value)) : JSON.stringify);
  });
  const lineEnd = Buffer.from(csv ? "\n" : "}\n");
  // Spelling the choices is no cell written.
  speller.escaped = 0;
  writeRows(rows.length, [writeOwn, ...writers, () => sink.piece(lineEnd)]);
  return { bytes: sink.output(), escapedCells: speller.escaped };
}

/** Apart from the set-up above, whose new closures would have the compiler start again on every block. */
function writeRows(count: number, writers: WriteRow[]): void {
  for (let row = 0; row < count; row++) for (let part = 0; part < writers.length; part++) writers[part](row);
}

function addedWriter(column: AddedColumn, lead: string, sink: ByteSink, spell: (value: unknown) => string): WriteRow {
  const none = Buffer.from(lead + spell(null));
  if ("values" in column) {
    const { values } = column;
    return (row) => (values[row] === undefined ? sink.piece(none) : sink.text(lead + spell(values[row])));
  }
  const { picks } = column;
  if ("choices" in column) {
    const pieces = column.choices.map((choice) => Buffer.from(lead + spell(choice)));
    return (row) => sink.piece(picks[row] < 0 ? none : pieces[picks[row]]);
  }
  const { fractions, first, stride } = column;
  const before = Buffer.from(lead);
  return (row) => {
    sink.piece(picks[row] < 0 ? none : before);
    if (picks[row] >= 0) sink.fraction(fractions[first + row * stride]);
  };
}

function ownAsCsv(rows: Rows, style: RowStyle, sink: ByteSink, speller: CellSpeller): WriteRow {
  if (!(rows instanceof CsvRows)) {
    return (row) => {
      const members = membersOf((rows as RecordRows).json(row));
      sink.text(speller.row(style.columns.map((name) => memberText(members.get(name)))));
    };
  }
  const { bytes, layout } = rows;
  const { offsets, repaired } = rows.block;
  const width = layout.columns.length;
  const places = style.columns.map((name) => layout.columns.indexOf(name));
  const respell = (row: number) => {
    const cells = rows.rowCells(row);
    sink.text(speller.row(places.map((place) => cells[place] ?? "")));
  };
  const sameColumns = places.length === width && places.every((place, column) => place === column);
  if (!sameColumns || layout.delimiter !== style.delimiter) return respell;
  const [checks, anyRepaired] = [style.verbatim ? 0 : width, Boolean(repaired?.size)];
  return (row) => {
    const base = row * (width + 1);
    if (anyRepaired && repaired?.has(row)) return respell(row);
    for (let cell = base; cell < base + checks; cell++) {
      const quoted = bytes[offsets[cell]] === QUOTE ? 1 : 0;
      if (mayBeFormula(bytes, offsets[cell] + quoted, offsets[cell + 1] - 1 - quoted)) return respell(row);
    }
    sink.copyInput(offsets[base], offsets[base + width] - 1);
  };
}

/** A member's JSON as a cell. Numbers, lists and objects stay as they were written. */
function memberText(json = "null"): string {
  return json === "null" ? "" : json[0] === '"' ? JSON.parse(json) : json;
}

/** Writes an object that is still open, ready for another member. */
function ownAsJson(rows: Rows, { drop, addedOnly }: RowStyle, sink: ByteSink): WriteRow {
  if (addedOnly) return () => sink.piece(BRACE);
  const dropped = drop === undefined ? undefined : new RegExp(drop);
  const keyOf = (name: string) => (dropped?.test(name) ? "" : `${JSON.stringify(name)}:`);
  if (rows instanceof CsvRows) return csvAsJson(rows, rows.layout.columns.map(keyOf), sink);
  const records = rows as RecordRows;
  const { offsets } = rows.block;
  return (row) => {
    if (dropped) {
      const members = Array.from(
        membersOf(records.json(row)),
        ([name, json]) => keyOf(name) && `${keyOf(name)}${json},`,
      );
      return sink.text(`{${members.join("")}`);
    }
    const rewritten = records.rewritten.get(row);
    if (rewritten !== undefined) return sink.text(rewritten === "{}" ? "{" : `${rewritten.slice(0, -1)},`);
    let end = offsets[2 * row + 1] - 1;
    while (rows.bytes[end - 1] <= SPACE) end--;
    sink.copyInput(offsets[2 * row], end);
    if (rows.bytes[end - 1] !== BRACE[0]) sink.piece(COMMA);
  };
}

/** A column whose key is empty is left out. */
function csvAsJson(rows: CsvRows, keys: string[], sink: ByteSink): WriteRow {
  const { offsets, repaired } = rows.block;
  const pieces = keys.map((key) => Buffer.from(key));
  const valid = isUtf8(rows.bytes);
  return (row) => {
    const decoded = !valid || repaired?.has(row) ? rows.rowCells(row) : undefined;
    sink.piece(BRACE);
    for (let column = 0, cell = row * (keys.length + 1); column < keys.length; column++, cell++) {
      if (!keys[column]) continue;
      sink.piece(pieces[column]);
      if (decoded) sink.text(JSON.stringify(decoded[column]));
      else sink.csvCellAsJson(offsets[cell], offsets[cell + 1] - 1);
      sink.piece(COMMA);
    }
  };
}
