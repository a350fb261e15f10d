// Turns tokens into rows of a word table. Training and scoring both read text through it.
import {
  ABSENT,
  BATCH_TEXTS,
  CAPITALISED,
  CUE_BITS,
  EDGE_ROW,
  EMOTICON,
  HASH_START,
  LINK,
  MENTION,
  NUMBER,
  NUMBER_ROW,
  UNKNOWN_ROW,
  WORD,
} from "../constants";
import { isDigit } from "./ascii";
import { extendHash, hashCodes, lookUp, prefetchSlots } from "./hash";
import { List } from "./list";
import { markScopes } from "./scopes";
import { PASSED_OVER, readStarRatings } from "./stars";
import { batchNumber, codeStarts, codes, hashes, kinds, textCount, textStarts, tokenCount } from "./tokens";

/** A word that the table lacks is read as its first letters, which the table lists with a star after them. */
const PIECE_MARK = 0x2a;
/** The top byte of an entry is left to language.ts. */
export const ENTRY_BITS = 24;
/** So many tokens are looked up at a time, or the first slots would leave the cache before their turn. */
const PREFETCHED = 1024;
const UNKNOWN = UNKNOWN_ROW << CUE_BITS;

@unmanaged
export class WordTable {
  constructor(
    public entries: List<i32>,
    /** A byte for each length, the first in the lowest. */
    public pieceLengths: i32,
    public spellOut: bool,
    public readsStars: bool,
  ) {}
}

/** Texts are read into positions, from 1 on, with an edge before and after each. */
export let rows = List.make<i32>(0);
export let scopes = List.make<u8>(0);
let cues = List.make<u8>(0);
/** After `readTexts`: the position of the edge before each text, and after the last. */
export const edges = List.zeros<i32>(BATCH_TEXTS + 1);
/** After `read`: the last position of its text. */
export let readLength = 0;
/** Whether the table knew part of a word that it does not list, for each text that was read, and for the one in hand. */
const knewParts = List.make<u8>(BATCH_TEXTS);
let knewPart = false;

/** Each token's entry. Where that holds for the whole batch, the table and the batch that they are for. */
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
  const positions = 3 * units + BATCH_TEXTS + 1;
  rows = List.make<i32>(positions);
  scopes = List.make<u8>(positions);
  cues = List.make<u8>(positions);
  rows[0] = EDGE_ROW;
}

export function openWordTable(entries: List<i32>, pieceLengths: i32, spellOut: bool, readsStars: bool): WordTable {
  // It may take the place of one that was closed.
  foundFor = -1;
  return new WordTable(entries, pieceLengths, spellOut, readsStars);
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

function lookUpTokens(entries: List<i32>, first: i32, end: i32): void {
  const found = entriesFound;
  const tokenHashes = hashes;
  for (let token = first; token < end; token++) found[token] = lookUp(entries, tokenHashes[token]);
}

function hasFound(table: WordTable): bool {
  return foundIn === table && foundFor === batchNumber;
}

/** Looks every token of the batch up, unless that has been done. */
export function findEntries(table: WordTable): List<i32> {
  if (hasFound(table)) return entriesFound;
  foundIn = table;
  foundFor = batchNumber;
  for (let first = 0; first < tokenCount; first += PREFETCHED) {
    const end = min(first + PREFETCHED, tokenCount);
    prefetchSlots(table.entries, hashes, first, end);
    lookUpTokens(table.entries, first, end);
  }
  for (let text = 0; table.readsStars && text < textCount; text++)
    readStarRatings(table.entries, entriesFound, textStarts[text], textStarts[text + 1]);
  return entriesFound;
}

function findEntriesOf(table: WordTable, texts: List<i32>, count: i32): void {
  foundFor = -1;
  for (let at = 0; at < count; at++)
    prefetchSlots(table.entries, hashes, textStarts[texts[at]], textStarts[texts[at] + 1]);
  for (let at = 0; at < count; at++) {
    const first = textStarts[texts[at]];
    const end = textStarts[texts[at] + 1];
    lookUpTokens(table.entries, first, end);
    if (table.readsStars) readStarRatings(table.entries, entriesFound, first, end);
  }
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

/** Reads a text into the positions after `edge`, and returns that of the edge after it. Links are left out. */
function readAfter(edge: i32, table: WordTable, first: i32, end: i32, skipped: i32): i32 {
  const found = entriesFound;
  const tokenKinds = kinds;
  let length = edge;
  for (let token = first; token < end; token++) {
    if (token === skipped || tokenKinds[token] === LINK) continue;
    const entry = found[token];
    if ((entry | 1) !== ABSENT) length = append(length, entry);
    else if (entry !== PASSED_OVER) length = appendUnlisted(length, table, token);
  }
  rows[length + 1] = EDGE_ROW;
  markScopes(cues, scopes, edge + 1, length + 1);
  return length + 1;
}

/** Reads tokens `first` up to `end` as one text, leaving out the token `skipped`. */
export function read(table: WordTable, first: i32, end: i32, skipped: i32): void {
  findEntries(table);
  edges[1] = readAfter(0, table, first, end, skipped);
  readLength = edges[1] - 1;
}

/** Reads the first `count` of these texts of the batch. */
export function readTexts(table: WordTable, texts: List<i32>, count: i32): void {
  if (!hasFound(table)) findEntriesOf(table, texts, count);
  for (let at = 0; at < count; at++) {
    const text = texts[at];
    knewPart = false;
    edges[at + 1] = readAfter(edges[at], table, textStarts[text], textStarts[text + 1], -1);
    knewParts[text] = i32(knewPart);
  }
}

/** After `readTexts`: whether the table knew any word of a text, whole or in part. Names that it lists do not count. */
export function knewAnyWord(text: i32): bool {
  for (let token = textStarts[text]; token < textStarts[text + 1]; token++) {
    const entry = entriesFound[token];
    if (kinds[token] <= CAPITALISED && entry !== ABSENT && rowOf(entry) !== UNKNOWN_ROW) return true;
  }
  return knewParts[text] !== 0;
}

function isWholeNumber(token: i32): bool {
  for (let at = codeStarts[token]; at < codeStarts[token + 1]; at++) if (!isDigit(codes[at])) return false;
  return true;
}

/** After `readTexts`: whether a text has listed names or whole numbers, and no word, rating or emoji that the table knows. */
export function knewOnlyNamesAndNumbers(text: i32): bool {
  let hasAny = false;
  for (let token = textStarts[text]; token < textStarts[text + 1]; token++) {
    const entry = entriesFound[token];
    if (entry === PASSED_OVER) return false;
    const isNumber = kinds[token] === NUMBER && isWholeNumber(token);
    if (kinds[token] > EMOTICON || (entry === ABSENT && !isNumber)) continue;
    if (!isNumber && rowOf(entry) !== UNKNOWN_ROW) return false;
    hasAny = true;
  }
  return hasAny && knewParts[text] === 0;
}
