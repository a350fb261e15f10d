// One sheet as CSV. Only cells with a value are held, so a stray one far away costs no more than any other.
import type { CellType } from "../../columns/types.ts";
import { MAX_COLUMNS, MAX_UNPACKED_XLSX_BYTES } from "../../limits.ts";
import { quoteCell } from "../csv/spelling.ts";
import { workbookTooLarge } from "./archive.ts";
import { spellNumber, typeOfFormat } from "./cells.ts";
import { TextGatherer, type Workbook } from "./workbook.ts";

/** A shorter run of empty rows or columns stays, so that line numbers and positions are those on the screen. */
const LONGEST_GAP = 26;
const BOOLEAN: CellType = { kind: "boolean", format: "General" };
const LINES_A_CHUNK = 1000;

export interface SheetAsCsv {
  csv: Buffer;
  /** For each column of the CSV. */
  cellTypes: (CellType | undefined)[];
}

interface Row {
  number: number;
  columns: number[];
  cells: string[];
}

/** A finished row takes one string: its lists, and the XML that their texts are slices of, take far more. */
type HeldRow = string;

/** The value of its first row belongs to every row down to `last`. */
interface Merge {
  column: number;
  first: number;
  last: number;
}

/** From 0, for a reference such as `AB12`. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) column = column * 26 + (reference.charCodeAt(at) & 31);
  if (column < 1 || column > MAX_COLUMNS) throw new Error(`it has a cell at ${reference}`);
  return column - 1;
}

export async function readSheet(workbook: Workbook, part: string, maxRows = Infinity): Promise<SheetAsCsv> {
  const rows: HeldRow[] = [];
  const merges: Merge[] = [];
  /** For each column in use, how many cells it has of each type. Text is `undefined`. */
  const counts = new Map<number, Map<CellType | undefined, number>>();
  const gatherer = new TextGatherer();
  let row: Row = { number: 0, columns: [], cells: [] };
  let cell: Record<string, string> = {};
  let column = -1;

  const addCell = (written: string) => {
    const isNumber = (cell.t ?? "n") === "n";
    const type = isNumber
      ? (workbook.types[Number(cell.s ?? 0)] ?? typeOfFormat("General"))
      : cell.t === "b"
        ? BOOLEAN
        : undefined;
    let text = cell.t === "s" ? workbook.texts[Number(written)] : written;
    if (text === undefined) throw new Error("a cell refers to a text that it lacks");
    if (type)
      text = type === BOOLEAN ? String(/^(1|true)$/.test(written)) : spellNumber(written, type, workbook.daysAhead);
    if (!text) return;
    row.columns.push(column);
    row.cells.push(text);
    const ofColumn = counts.get(column) ?? new Map();
    counts.set(column, ofColumn.set(type, (ofColumn.get(type) ?? 0) + 1));
  };
  await workbook.archive.parse(part, {
    open(name, attributes) {
      if (name === "c") {
        cell = attributes();
        column = cell.r ? columnOf(cell.r) : column + 1;
      } else if (name === "row") {
        [row, column] = [{ number: Number(attributes().r ?? row.number + 1), columns: [], cells: [] }, -1];
      } else if (name === "mergeCell") {
        const [, start, first, last] = /^([A-Z]+)(\d+):[A-Z]+(\d+)$/.exec(attributes().ref) ?? [];
        if (start && first !== last) merges.push({ column: columnOf(start), first: Number(first), last: Number(last) });
      }
      gatherer.open(name);
    },
    text: gatherer.text,
    close(name) {
      gatherer.close(name);
      const written = name === "c" && gatherer.take();
      if (written) addCell(written);
      if (name === "row" && row.cells.length) rows.push(JSON.stringify([row.number, row.columns, row.cells]));
    },
    isDone: () => rows.length >= maxRows,
  });

  const places = placesOf([...counts.keys()]);
  const cellTypes: SheetAsCsv["cellTypes"] = [];
  for (const [used, ofColumn] of counts) cellTypes[places.get(used) ?? 0] = usualType(ofColumn);
  return { csv: asCsv(rows, merges, places, cellTypes.length), cellTypes };
}

/** Where each column in use stands in the CSV. */
function placesOf(used: number[]): Map<number, number> {
  let [previous, place] = [-1, -1];
  return new Map(
    used
      .sort((a, b) => a - b)
      .map((column) => {
        place += column - previous > LONGEST_GAP ? 1 : column - previous;
        previous = column;
        return [column, place];
      }),
  );
}

/** A few texts, such as the header, do not make a column one of text. */
function usualType(counts: Map<CellType | undefined, number>): CellType | undefined {
  const [type, count = 0] = [...counts].filter(([kind]) => kind).sort((a, b) => b[1] - a[1])[0] ?? [];
  return 2 * count >= (counts.get(undefined) ?? 0) ? type : undefined;
}

function asCsv(rows: HeldRow[], merges: Merge[], places: Map<number, number>, width: number): Buffer {
  merges.sort((a, b) => b.first - a.first);
  const merged = new Map<number, { last: number; cell: string }>();
  const chunks: Buffer[] = [];
  let [lines, size, previous] = ["", 0, 0];
  for (const [index, held] of rows.entries()) {
    const [number, columns, cells]: [number, number[], string[]] = JSON.parse(held);
    const line = new Array<string>(width).fill("");
    for (const [at, column] of columns.entries()) line[places.get(column) ?? 0] = quoteCell(cells[at], ",");
    for (const [place, { last, cell }] of merged) {
      if (last < number) merged.delete(place);
      else line[place] ||= cell;
    }
    while ((merges.at(-1)?.first ?? Infinity) <= number) {
      const { column, first, last } = merges.pop() as Merge;
      const place = places.get(column);
      if (first === number && place !== undefined) merged.set(place, { last, cell: line[place] });
    }
    lines += `${"\n".repeat(Math.max(0, Math.min(number - previous - 1, LONGEST_GAP)))}${line.join(",")}\n`;
    previous = number;
    if (size + lines.length > MAX_UNPACKED_XLSX_BYTES) throw workbookTooLarge();
    if (index % LINES_A_CHUNK && index < rows.length - 1) continue;
    chunks.push(Buffer.from(lines));
    [lines, size] = ["", size + lines.length];
  }
  return Buffer.concat(chunks);
}
