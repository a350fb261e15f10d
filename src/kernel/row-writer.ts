// Describes the columns of a block's output to the kernel, whose assembly/writer.ts writes every row in one call.
import { PIECES } from "./constants.ts";
import { kernel } from "./kernel.ts";
import { Scratch, stage, viewAt } from "./memory.ts";

export interface OutputColumn {
  /** `PIECES`, `FRACTIONS`, `COPIED` or `CELL_AS_JSON`. */
  kind: number;
  /** Written before a number or a stretch of the input. */
  lead?: string;
  /** Written for a row whose pick is below 0, and for every row when there are no picks. */
  none?: string;
  pieces?: readonly string[];
  picks?: ArrayLike<number>;
  /** A row's number or start is at `first + row * stride`. One past its end is `reach` further on. */
  source?: { values: Float32Array | Int32Array; first: number; stride: number; reach?: number };
}

export const constant = (text: string): OutputColumn => ({ kind: PIECES, none: text });

/** A row's own columns. A row in `rewritten` has that text in place of them. */
export interface OwnColumns {
  columns: OutputColumn[];
  rewritten: Map<number, string>;
}

const FIELDS = 6;
const [numbers, pieces] = [new Scratch(Int32Array), new Scratch(Uint8Array)];

/** Puts every column's texts into `pieces`, and returns their bounds. */
function writePieces(columns: OutputColumn[]): number[][] {
  const texts = columns.map(({ lead = "", none = "", pieces = [] }) => [lead, none].concat(pieces));
  let units = 0;
  for (const list of texts) for (const text of list) units += text.length;
  const { view } = pieces.reserve(3 * units);
  const bytes = Buffer.from(view.buffer, view.byteOffset, view.length);
  let end = 0;
  return texts.map((list) => {
    const bounds = [end];
    for (const text of list) {
      end += bytes.write(text, end);
      bounds.push(end);
    }
    return bounds;
  });
}

export function writeRows(
  input: Uint8Array,
  count: number,
  own: OwnColumns,
  added: OutputColumn[],
): Uint8Array<ArrayBuffer> {
  const rewritten = { kind: PIECES, pieces: [...own.rewritten.values()], picks: new Int32Array(count).fill(-1) };
  let piece = 0;
  for (const row of own.rewritten.keys()) rewritten.picks[row] = piece++;
  const columns: OutputColumn[] = [rewritten, ...own.columns, ...added];
  const bounds = writePieces(columns);

  const places = new Map<ArrayLike<number>, number>();
  let size = columns.length * FIELDS;
  const place = (list?: ArrayLike<number>) => {
    if (list && !places.has(list)) {
      places.set(list, size);
      size += list.length;
    }
    return list ? (places.get(list) as number) : -1;
  };
  const fields = columns.flatMap(({ kind, picks, source }, at) => [
    kind,
    place(picks),
    place(bounds[at]) + 2,
    place(source?.values) + (source?.first ?? 0),
    source?.stride ?? 0,
    source?.reach ?? 0,
  ]);
  const { view } = numbers.reserve(size);
  view.set(fields);
  for (const [list, at] of places) {
    (list instanceof Float32Array ? viewAt(Float32Array, numbers.address, size) : view).set(list, at);
  }
  const length = kernel.writeRows(
    count,
    1 + own.columns.length,
    columns.length,
    numbers.address,
    pieces.address,
    stage(input),
  );
  return viewAt(Uint8Array, kernel.output.value, length).slice();
}
