import { BACKSLASH, QUOTE, SPACE } from "../block.ts";

const DECIMALS = 10_000;
const LONGEST_ESCAPE = "\\u0000".length;
const [ZERO, POINT, MINUS] = Buffer.from("0.-");

/** Shared by every sink, so only one can be open at a time. Fresh buffers of this size would keep the collector busy. */
let scratch = Buffer.allocUnsafeSlow(0);

/** Builds output from pieces of an input. Both lie in one buffer, since a copy within it costs a fraction of any other. */
export class ByteSink {
  private bytes: Buffer<ArrayBuffer>;
  private readonly start: number;
  private at: number;

  constructor(input: Uint8Array, expected: number) {
    if (scratch.length < input.length + expected) scratch = Buffer.allocUnsafeSlow(2 * input.length + expected);
    this.bytes = scratch;
    this.bytes.set(input);
    this.start = this.at = input.length;
  }

  copyInput(start: number, end: number): void {
    this.reserve(end - start);
    this.bytes.copyWithin(this.at, start, end);
    this.at += end - start;
  }

  /** A cell of the input, which must be valid UTF-8, as a JSON string. */
  csvCellAsJson(start: number, end: number): void {
    this.reserve(LONGEST_ESCAPE * (end - start) + 2);
    const { bytes } = this;
    const quoted = start < end && bytes[start] === QUOTE ? 1 : 0;
    let { at } = this;
    bytes[at++] = QUOTE;
    for (let from = start + quoted; from < end - quoted; from++) {
      const byte = bytes[from];
      if (byte >= SPACE && byte !== QUOTE && byte !== BACKSLASH) {
        bytes[at++] = byte;
      } else {
        at += bytes.write(JSON.stringify(String.fromCharCode(byte)).slice(1, -1), at);
        // CSV doubles its quotes.
        if (byte === QUOTE) from++;
      }
    }
    bytes[at++] = QUOTE;
    this.at = at;
  }

  /** For a few bytes, which a loop copies faster than `set` does. */
  piece(piece: Uint8Array): void {
    this.reserve(piece.length);
    const { bytes, at } = this;
    for (let byte = 0; byte < piece.length; byte++) bytes[at + byte] = piece[byte];
    this.at = at + piece.length;
  }

  text(text: string): void {
    this.reserve(3 * text.length);
    this.at += this.bytes.write(text, this.at);
  }

  /** A number from -1 to 1, with four decimals. */
  fraction(value: number): void {
    this.reserve(7);
    const { bytes } = this;
    let digits = (Math.abs(value) * DECIMALS + 0.5) | 0;
    if (value < 0 && digits) bytes[this.at++] = MINUS;
    for (let place = this.at + 5; place > this.at + 1; place--) {
      bytes[place] = ZERO + (digits % 10);
      digits = (digits / 10) | 0;
    }
    bytes[this.at] = ZERO + digits;
    bytes[this.at + 1] = POINT;
    this.at += 6;
  }

  output(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.bytes.subarray(this.start, this.at));
  }

  private reserve(size: number): void {
    if (this.at + size <= this.bytes.length) return;
    const larger = Buffer.allocUnsafeSlow(Math.ceil(1.5 * (this.at + size)));
    this.bytes.copy(larger, 0, 0, this.at);
    this.bytes = scratch = larger;
  }
}
