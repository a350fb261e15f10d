// Reads one CSV row by RFC 4180. What to do with a row that breaks the rules is decided in scanner.ts.
import { CR, LF, QUOTE } from "../../block.ts";

export interface Dialect {
  /** One ASCII character. */
  delimiter: string;
  lineEnd: number;
}

export type Outcome =
  /** Its bytes can be copied to the output as they are. */
  | "clean"
  /** It has a quote or a CR in a cell that is not quoted. */
  | "untidy"
  /** A quoted cell never closes, or closes in the middle. */
  | "broken"
  | "unfinished";

export class RowReader {
  /** After `read`: where each cell starts, and one past the end of the last. */
  offsets = new Int32Array(64);
  cellCount = 0;
  /** Where the next row starts. */
  next = 0;
  /** Line ends inside quoted cells. */
  innerLines = 0;
  readonly delimiter: number;
  private readonly lineEnd: number;
  private readonly endsPlainRun = new Uint8Array(256);
  private viewed?: Buffer;
  private view: DataView = new DataView(new ArrayBuffer(0));

  constructor({ delimiter, lineEnd }: Dialect) {
    this.delimiter = delimiter.charCodeAt(0);
    this.lineEnd = lineEnd;
    for (const byte of [this.delimiter, QUOTE, CR, LF]) this.endsPlainRun[byte] = 1;
  }

  /** A row of several lines with more than `maxCells` cells has swallowed its neighbours, and is broken. */
  read(bytes: Buffer, start: number, final: boolean, maxCells: number): Outcome {
    const { delimiter, lineEnd } = this;
    const end = bytes.length;
    let outcome: Outcome = "clean";
    let at = start;
    let count = 0;
    let innerLines = 0;
    for (;;) {
      if (count + 2 > this.offsets.length) this.grow();
      this.offsets[count++] = at;
      if (innerLines && count > maxCells) return "broken";
      const quoted = at < end && bytes[at] === QUOTE;
      if (quoted) {
        do {
          for (at++; at < end; at++) {
            const byte = bytes[at];
            if (byte === QUOTE) break;
            if (byte === lineEnd) innerLines++;
          }
          if (at === end) return final ? "broken" : "unfinished";
          at++;
        } while (at < end && bytes[at] === QUOTE);
      }
      let after: number;
      for (;;) {
        if (!quoted) at = this.plainRunEnd(bytes, at);
        after = at;
        if (lineEnd === LF) while (after < end && bytes[after] === CR) after++;
        if (after === end || bytes[after] === lineEnd || bytes[at] === delimiter) break;
        if (quoted) return "broken";
        outcome = "untidy";
        at = Math.max(at + 1, after);
      }
      if (after === end && !final) return "unfinished";
      if (at === end || bytes[at] !== delimiter) {
        this.offsets[count] = at + 1;
        this.cellCount = count;
        this.next = Math.min(after + 1, end);
        this.innerLines = innerLines;
        return outcome;
      }
      at++;
    }
  }

  /** Passes over ordinary bytes, four at a time while it can. */
  private plainRunEnd(bytes: Buffer, start: number): number {
    if (bytes !== this.viewed) {
      this.viewed = bytes;
      this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    }
    const { view, endsPlainRun } = this;
    const delimiters = Math.imul(this.delimiter, 0x01010101);
    const end = bytes.length;
    let at = start;
    for (; at + 4 <= end; at += 4) {
      const four = view.getInt32(at, true);
      // Subtracting sets the top bit of an ASCII byte that is a delimiter, a quote, or no greater than CR.
      const below = ((four ^ delimiters) - 0x01010101) | ((four ^ 0x22222222) - 0x01010101) | (four - 0x0e0e0e0e);
      if ((below & ~four & 0x80808080) !== 0) break;
    }
    while (at < end && endsPlainRun[bytes[at]] === 0) at++;
    return at;
  }

  /** The cells of the row just read. */
  cells(bytes: Buffer): string[] {
    const { offsets } = this;
    return Array.from({ length: this.cellCount }, (_, cell) => decodeCell(bytes, offsets[cell], offsets[cell + 1] - 1));
  }

  private grow(): void {
    const larger = new Int32Array(2 * this.offsets.length);
    larger.set(this.offsets);
    this.offsets = larger;
  }
}

export function decodeCell(bytes: Buffer, start: number, end: number): string {
  if (start >= end) return "";
  if (bytes[start] !== QUOTE) return bytes.toString(undefined, start, end);
  const text = bytes.toString(undefined, start + 1, end - 1);
  return text.includes('"') ? text.replaceAll('""', '"') : text;
}
