// How a cell is written in CSV, and which cells a spreadsheet would evaluate.

import { SPACE } from "../../block.ts";

export function quoteCell(cell: string, delimiter: string): string {
  return /["\r\n]/.test(cell) || cell.includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

const FORMULA_START = /^[ \t\r\n]*[=+\-@]/;
const NUMBER_OR_DASH = /^([+-]?[$€£]?\d[\d.,]*(e[+-]?\d+)?%?|[+-][\d.]+|[=+\-@]+)$/i;
/** A call or a link to another program: `SUM(`, `cmd|`. */
const CALL = /[\w.](\(|\s?\|)/;
/** Two words side by side are prose, and no spreadsheet parses them. */
const PROSE = /[\w.:,!?]\s+[a-zA-Z@#\u00c0-\uffff]/;

export function isFormula(cell: string): boolean {
  if (!FORMULA_START.test(cell)) return false;
  const trimmed = cell.trim();
  if (NUMBER_OR_DASH.test(trimmed)) return false;
  if (trimmed[0] !== "@") return true;
  const call = trimmed.search(CALL);
  return call >= 0 && !PROSE.test(trimmed.slice(0, call + 1));
}

const [AT_SIGN, MINUS] = Buffer.from("@-");
const byteSet = (pattern: RegExp) => new Uint8Array(256).map((_, byte) => +pattern.test(String.fromCharCode(byte)));
const OPENS_FORMULA = byteSet(/[=+\-@ \t\r\n]/);
const IN_HANDLE = byteSet(/\w/);
const OPENS_WORD = byteSet(/[a-zA-Z@#]/);
const IN_DECIMAL = byteSet(/[\d.]/);

/** A quick look at a cell's bytes, without its quotes. False is sure; true is for `isFormula` to confirm. */
export function mayBeFormula(bytes: Uint8Array, start: number, end: number): boolean {
  const first = bytes[start];
  if (start >= end || !OPENS_FORMULA[first]) return false;
  let at = start + 1;
  if (first === MINUS) {
    while (at < end && IN_DECIMAL[bytes[at]]) at++;
    return at < end;
  }
  if (first !== AT_SIGN) return true;
  while (at < end && IN_HANDLE[bytes[at]]) at++;
  return !(at > start + 1 && at + 1 < end && bytes[at] === SPACE && OPENS_WORD[bytes[at + 1]]);
}

/** Spells cells, and counts those that it had to keep from being evaluated. */
export class CellSpeller {
  escaped = 0;

  constructor(
    readonly delimiter: string,
    readonly verbatim: boolean,
  ) {}

  cell(text: string): string {
    if (this.verbatim || !isFormula(text)) return quoteCell(text, this.delimiter);
    this.escaped++;
    return quoteCell(`'${text}`, this.delimiter);
  }

  row(cells: readonly string[]): string {
    return cells.map((text) => this.cell(text)).join(this.delimiter);
  }
}
