import { hashCodes } from "./hash.ts";

const FIRST_CAPACITY = 1024;
/** A link or a contraction may be spelled longer than it was written. */
const LONGEST_GROWTH = 4;

/** The tokens of one text in reusable arrays, so that scoring makes no strings. */
export class TokenBuffer {
  count = 0;
  /** Where each token stands in the text. */
  starts = new Int32Array(FIRST_CAPACITY);
  ends = new Int32Array(FIRST_CAPACITY);
  kinds = new Uint8Array(FIRST_CAPACITY);
  hashes = new Int32Array(FIRST_CAPACITY);
  /** Token `t` is spelled `codes[codeStarts[t]]` up to `codes[codeStarts[t + 1]]`. */
  codes = new Uint16Array(FIRST_CAPACITY * LONGEST_GROWTH);
  codeStarts = new Int32Array(FIRST_CAPACITY + 1);

  /** Empties the buffer and makes room for a text of this length. */
  clear(textLength: number): void {
    this.count = 0;
    if (textLength <= this.starts.length) return;
    const capacity = Math.max(textLength, this.starts.length * 2);
    this.starts = new Int32Array(capacity);
    this.ends = new Int32Array(capacity);
    this.kinds = new Uint8Array(capacity);
    this.hashes = new Int32Array(capacity);
    this.codes = new Uint16Array(capacity * LONGEST_GROWTH);
    this.codeStarts = new Int32Array(capacity + 1);
  }

  /** Where the next token's spelling goes in `codes`. */
  get codeEnd(): number {
    return this.codeStarts[this.count];
  }

  /** Writes one character of the next token at `at`, and returns the position after it. */
  write(at: number, codePoint: number): number {
    if (codePoint <= 0xffff) {
      this.codes[at] = codePoint;
      return at + 1;
    }
    this.codes[at] = 0xd7c0 + (codePoint >> 10);
    this.codes[at + 1] = 0xdc00 + (codePoint & 0x3ff);
    return at + 2;
  }

  /** Adds the token whose spelling has been written up to `codeEnd`. */
  addWritten(
    kind: number,
    start: number,
    end: number,
    codeEnd: number,
    hash = hashCodes(this.codes, this.codeEnd, codeEnd),
  ): void {
    const token = this.count++;
    this.starts[token] = start;
    this.ends[token] = end;
    this.kinds[token] = kind;
    this.hashes[token] = hash;
    this.codeStarts[token + 1] = codeEnd;
  }

  add(kind: number, start: number, end: number, spelling: string): void {
    const first = this.codeEnd;
    for (let at = 0; at < spelling.length; at++) this.codes[first + at] = spelling.charCodeAt(at);
    this.addWritten(kind, start, end, first + spelling.length);
  }

  respellLast(spelling: string): void {
    const last = --this.count;
    this.add(this.kinds[last], this.starts[last], this.ends[last], spelling);
  }

  spelling(token: number): string {
    let spelling = "";
    for (let at = this.codeStarts[token]; at < this.codeStarts[token + 1]; at++)
      spelling += String.fromCharCode(this.codes[at]);
    return spelling;
  }
}
