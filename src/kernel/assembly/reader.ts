// Turns tokens into rows of a word table. Training and scoring both read text through it.
import {
  ABSENT,
  CAPITALISED,
  CUE_BITS,
  EDGE_ROW,
  HASH_START,
  LINK,
  MENTION,
  NUMBER,
  NUMBER_ROW,
  UNKNOWN_ROW,
  WORD,
} from "../constants";
import { extendHash, hashCodes, lookUp, prefetchSlots } from "./hash";
import { List } from "./list";
import { markScopes } from "./scopes";
import { codeStarts, codes, hashes, kinds } from "./tokens";

/** A word that the table lacks is read as its first letters, which the table lists with a star after them. */
const PIECE_MARK = 0x2a;
/** The top byte of an entry is left to language.ts. */
export const ENTRY_BITS = 24;
const UNKNOWN = UNKNOWN_ROW << CUE_BITS;

@unmanaged
export class WordTable {
  constructor(
    public entries: List<i32>,
    /** A byte for each length, the first in the lowest. */
    public pieceLengths: i32,
    public spellOut: bool,
  ) {}
}

/** The text fills positions 1 to `readLength`, with an edge on either side. */
export let readLength = 0;
export let rows = List.make<i32>(0);
export let scopes = List.make<u8>(0);
let cues = List.make<u8>(0);

export function reservePositions(units: i32): void {
  rows.release();
  scopes.release();
  cues.release();
  // A word that is spelled out takes a position for each letter, and may have grown when it was composed.
  const positions = 3 * units + 2;
  rows = List.make<i32>(positions);
  scopes = List.make<u8>(positions);
  cues = List.make<u8>(positions);
  rows[0] = EDGE_ROW;
}

export function openWordTable(entries: List<i32>, pieceLengths: i32, spellOut: bool): WordTable {
  return new WordTable(entries, pieceLengths, spellOut);
}

function standIn(table: WordTable, token: i32): i32 {
  const kind = kinds[token];
  if (kind === NUMBER) return NUMBER_ROW << CUE_BITS;
  if (kind !== WORD) return kind === CAPITALISED || kind === MENTION ? UNKNOWN : ABSENT;
  const start = codeStarts[token];
  for (let lengths = table.pieceLengths; lengths; lengths >>>= 8) {
    const end = start + (lengths & 0xff);
    if (end >= codeStarts[token + 1]) continue;
    const piece = lookUp(table.entries, extendHash(hashCodes(codes, start, end), PIECE_MARK));
    if (piece !== ABSENT) return piece;
  }
  return UNKNOWN;
}

function rowOf(entry: i32): i32 {
  return (entry & ((1 << ENTRY_BITS) - 1)) >> CUE_BITS;
}

/** Puts an entry after the first `length` positions, and returns the new length. */
// @inline
function append(length: i32, entry: i32): i32 {
  const row = rowOf(entry);
  rows[length + 1] = row;
  cues[length + 1] = entry & ((1 << CUE_BITS) - 1);
  // A name of two words reads like a name of one.
  return length + (i32(row !== UNKNOWN_ROW) | i32(rows[length] !== UNKNOWN_ROW));
}

/**
 * Reads tokens `first` up to `end`, leaving out the token `skipped`. Returns how many words the table knew, whole or
 * in part. Names that it lists do not count.
 */
export function read(table: WordTable, first: i32, end: i32, skipped: i32): i32 {
  const entries = table.entries;
  prefetchSlots(entries, hashes, first, end);
  let length = 0;
  let known = 0;
  for (let token = first; token < end; token++) {
    const kind = kinds[token];
    if (kind === LINK || token === skipped) continue;
    let entry = lookUp(entries, hashes[token]);
    if (entry === ABSENT && table.spellOut && kind === WORD) {
      for (let at = codeStarts[token]; at < codeStarts[token + 1]; at++) {
        const letter = lookUp(entries, extendHash(HASH_START, codes[at]));
        known += i32(letter !== ABSENT);
        length = append(length, letter === ABSENT ? UNKNOWN : letter);
      }
      continue;
    }
    if (entry === ABSENT) entry = standIn(table, token);
    if (entry === ABSENT) continue;
    known += i32(kind <= CAPITALISED) & i32(rowOf(entry) !== UNKNOWN_ROW);
    length = append(length, entry);
  }
  rows[length + 1] = EDGE_ROW;
  markScopes(cues, scopes, length + 1);
  readLength = length;
  return known;
}
