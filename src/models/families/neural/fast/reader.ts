import { ABSENT, type HashTable, lookUp } from "../../../../math/hash-table.ts";
import { extendHash, hashCodes } from "../../../../text/hash.ts";
import type { TokenBuffer } from "../../../../text/token-buffer.ts";
import { CAPITALISED, LINK, MENTION, NUMBER, WORD } from "../../../../text/token-kinds.ts";
import { CUE_BITS, markScopes } from "./scopes.ts";

/** The rows that every table starts with. Names share the row of unknown words, so that no name can sway a result. */
export const RESERVED_ROWS = ["<edge>", "<unknown>", "<number>"];
export const EDGE_ROW = 0;
export const UNKNOWN_ROW = 1;
const NUMBER_ROW = 2;

/** A word that the table lacks is read as its first letters, which the table lists with this mark after them. */
export const PIECE_MARK = "*";
export const PIECE_LENGTHS = [6, 4];

/** Turns tokens into rows of a word table. Training and scoring both read text through it. */
export class Reader {
  /** The text fills positions 1 to `length`, with an edge on either side. */
  length = 0;
  rows = new Int32Array(0);
  scopes = new Uint8Array(0);
  /** How many words the table holds, and how many it lacks. Names that it lists count as neither. */
  knownWords = 0;
  unknownWords = 0;
  private cues = new Uint8Array(0);

  /** `words` gives each token's row and cue in one number. */
  constructor(
    private readonly words: HashTable,
    private readonly pieceLengths: readonly number[] = PIECE_LENGTHS,
  ) {}

  /** Reads tokens `first` up to `end`, leaving out the token `skipped`. */
  read(tokens: TokenBuffer, first = 0, end = tokens.count, skipped = -1): void {
    if (this.rows.length < end - first + 2) this.reserve((end - first + 2) * 2);
    const { rows, cues, words } = this;
    const { hashes, kinds } = tokens;
    let length = 0;
    let known = 0;
    let unknown = 0;
    for (let token = first; token < end; token++) {
      const kind = kinds[token];
      if (kind === LINK || token === skipped) continue;
      let entry = lookUp(words, hashes[token]);
      if (entry === ABSENT) {
        if (kind <= CAPITALISED) unknown++;
        entry = this.standIn(tokens, token);
        if (entry === ABSENT) continue;
      } else if (kind <= CAPITALISED && entry >> CUE_BITS !== UNKNOWN_ROW) {
        known++;
      }
      const row = entry >> CUE_BITS;
      // A name of two words reads like a name of one.
      if (row === UNKNOWN_ROW && rows[length] === UNKNOWN_ROW) continue;
      rows[++length] = row;
      cues[length] = entry & ((1 << CUE_BITS) - 1);
    }
    rows[length + 1] = EDGE_ROW;
    markScopes(cues, this.scopes, 1, length + 1);
    this.length = length;
    this.knownWords = known;
    this.unknownWords = unknown;
  }

  private standIn({ kinds, codes, codeStarts }: TokenBuffer, token: number): number {
    const kind = kinds[token];
    if (kind === NUMBER) return NUMBER_ROW << CUE_BITS;
    if (kind > CAPITALISED && kind !== MENTION) return ABSENT;
    const start = codeStarts[token];
    for (const length of this.pieceLengths) {
      if (kind !== WORD || start + length >= codeStarts[token + 1]) continue;
      const piece = lookUp(this.words, extendHash(hashCodes(codes, start, start + length), PIECE_MARK.charCodeAt(0)));
      if (piece !== ABSENT) return piece;
    }
    return UNKNOWN_ROW << CUE_BITS;
  }

  private reserve(positions: number): void {
    this.rows = new Int32Array(positions);
    this.scopes = new Uint8Array(positions);
    this.cues = new Uint8Array(positions);
  }
}
