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
import { codeStarts, codes, hashes, kinds, textNumber, tokenCount } from "./tokens";

/** A word that the table lacks is read as its first letters, which the table lists with a star after them. */
const PIECE_MARK = 0x2a;
/** The top byte of an entry is left to language.ts. */
export const ENTRY_BITS = 24;
const MOST_PREFETCHED = 256;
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
let knewPart = false;

/** Each token's entry, and the table and text that they are for. */
let entriesFound = List.make<i32>(0);
let foundIn = changetype<WordTable>(0);
let foundFor: i64 = -1;

export function reservePositions(units: i32): void {
  rows.release();
  scopes.release();
  cues.release();
  entriesFound.release();
  entriesFound = List.make<i32>(units);
  // A word that is spelled out takes a position for each letter, and may have grown when it was composed.
  const positions = 3 * units + 2;
  rows = List.make<i32>(positions);
  scopes = List.make<u8>(positions);
  cues = List.make<u8>(positions);
  rows[0] = EDGE_ROW;
}

export function openWordTable(entries: List<i32>, pieceLengths: i32, spellOut: bool): WordTable {
  // It may take the place of one that was closed.
  foundFor = -1;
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

/** Looks every token up, unless that has been done for this text and table. */
export function findEntries(table: WordTable): List<i32> {
  const found = entriesFound;
  if (foundIn === table && foundFor === textNumber) return found;
  foundIn = table;
  foundFor = textNumber;
  const entries = table.entries;
  const tokenHashes = hashes;
  const count = tokenCount;
  prefetchSlots(entries, tokenHashes, min(count, MOST_PREFETCHED));
  for (let token = 0; token < count; token++) found[token] = lookUp(entries, tokenHashes[token]);
  return found;
}

/** Puts an entry after the first `length` positions, and returns the new length. */
// @inline
function append(length: i32, entry: i32): i32 {
  const row = rowOf(entry);
  rows[length + 1] = row;
  cues[length + 1] = entry & ((1 << CUE_BITS) - 1);
  // A name of two words reads like a name of one.
  return length + i32(((row ^ UNKNOWN_ROW) | (rows[length] ^ UNKNOWN_ROW)) !== 0);
}

function appendUnlisted(first: i32, table: WordTable, token: i32): i32 {
  if (!table.spellOut || kinds[token] !== WORD) {
    const entry = standIn(table, token);
    if (kinds[token] === WORD && entry !== UNKNOWN) knewPart = true;
    return entry === ABSENT ? first : append(first, entry);
  }
  let length = first;
  for (let at = codeStarts[token]; at < codeStarts[token + 1]; at++) {
    const letter = lookUp(table.entries, extendHash(HASH_START, codes[at]));
    if (letter !== ABSENT) knewPart = true;
    length = append(length, letter === ABSENT ? UNKNOWN : letter);
  }
  return length;
}

/** Reads tokens `first` up to `end`, leaving out the token `skipped`. Links are left out too. */
export function read(table: WordTable, first: i32, end: i32, skipped: i32): void {
  const found = findEntries(table);
  let length = 0;
  knewPart = false;
  for (let token = first; token < end; token++) {
    if (token === skipped || kinds[token] === LINK) continue;
    const entry = found[token];
    length = entry === ABSENT ? appendUnlisted(length, table, token) : append(length, entry);
  }
  rows[length + 1] = EDGE_ROW;
  markScopes(cues, scopes, length + 1);
  readLength = length;
}

/** After reading a whole text: whether the table knew any word, whole or in part. Names that it lists do not count. */
export function knewAnyWord(): bool {
  for (let token = 0; token < tokenCount; token++) {
    const entry = entriesFound[token];
    if (kinds[token] <= CAPITALISED && entry !== ABSENT && rowOf(entry) !== UNKNOWN_ROW) return true;
  }
  return knewPart;
}
