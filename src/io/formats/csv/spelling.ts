// How a cell is written in CSV, and which cells a spreadsheet would evaluate.

import { kernel } from "../../../kernel/kernel.ts";
import { Scratch, stage } from "../../../kernel/memory.ts";
import type { Block } from "../../block.ts";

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

const offsetsOfBlock = new Scratch(Int32Array);

/** The rows of a block that may hold a formula, from a quick look at its bytes. `isFormula` has the last word. */
export function rowsWithFormulas({ bytes, offsets, lines }: Block, width: number): number[] {
  const lists = [stage(bytes), offsetsOfBlock.fill(offsets)] as const;
  const next = (first: number) => kernel.findFormulaRow(...lists, width, first, lines.length);
  const rows = [];
  for (let row = next(0); row < lines.length; row = next(row + 1)) rows.push(row);
  return rows;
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
