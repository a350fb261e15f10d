import { kernel } from "../../../../kernel/kernel.ts";
import { freeWith, upload, viewAt } from "../../../../kernel/memory.ts";
import type { HashTable } from "../../../../math/hash-table.ts";
import type { TokenBuffer } from "../../../../text/token-buffer.ts";
import type { FastState } from "./layout.ts";

export { EDGE_ROW, UNKNOWN_ROW } from "../../../../kernel/constants.ts";

/** The names of the rows that every table starts with. */
export const RESERVED_ROWS = ["<edge>", "<unknown>", "<number>"];

/** A word that the table lacks is read as its first letters, which the table lists with this mark after them. */
export const PIECE_MARK = "*";
export const PIECE_LENGTHS = [6, 4];

/** Turns tokens into rows of a word table. Training and scoring both read text through it. */
export class Reader {
  /** Its word table in the kernel. */
  readonly table: number;

  /** `words` gives each token's row and cue in one number. */
  constructor(
    words: HashTable,
    pieceLengths: readonly number[] = PIECE_LENGTHS,
    spellOut: FastState["spellOut"] = false,
    readsStars = false,
  ) {
    const entries = upload(words);
    const packedLengths = pieceLengths.reduceRight((packed, length) => (packed << 8) | length, 0);
    this.table = kernel.openWordTable(entries, packedLengths, spellOut, readsStars);
    freeWith(this, this.table, [entries]);
  }

  /** Reads tokens `first` up to `end` of the text scanned last, less the token `skipped`. */
  read(tokens: TokenBuffer, first = 0, end = tokens.count, skipped = -1): void {
    kernel.read(this.table, first, end, skipped);
  }

  /** What any reader read last fills positions 1 to `length` of `rows` and `scopes`. */
  get length(): number {
    return kernel.readLength.value;
  }

  get rows(): Int32Array {
    return viewAt(Int32Array, kernel.rows.value, this.length + 1);
  }

  get scopes(): Uint8Array {
    return viewAt(Uint8Array, kernel.scopes.value, this.length + 1);
  }
}
