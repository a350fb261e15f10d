// Reads CSV rows by RFC 4180. What to do with a row that breaks the rules is decided in io/formats/csv/scanner.ts.
import { BROKEN, CLEAN, UNFINISHED, UNTIDY } from "../constants";
import { BLANK, CR, LF, lanesOf, QUOTE } from "./ascii";
import { List } from "./list";

/** The first byte of a byte order mark, which a file that was appended may bring along. */
const MARK_LEAD = 0xef;

let bytes = List.make<u8>(0);
let end = 0;
let final = false;
let delimiter = 0;
let lineEnd = LF;

// After `readRow`.
export let cellCount = 0;
/** Where the next row starts. */
export let nextRow = 0;
/** Line ends inside quoted cells. */
export let innerLines = 0;

export function beginCsv(input: List<u8>, length: i32, isFinal: bool, delimiterByte: i32, lineEndByte: i32): void {
  bytes = input;
  end = length;
  final = isFinal;
  delimiter = delimiterByte;
  lineEnd = lineEndByte;
}

/** The first of these bytes from `start` on, or the end of the input. */
// @inline
function findAny(start: i32, a: i32, b: i32, c: i32, d: i32): i32 {
  for (let at = start; at < end; at += 16) {
    const chunk = bytes.vector(at);
    const either = v128.or(lanesOf(chunk, a), lanesOf(chunk, b));
    const found = i8x16.bitmask(v128.or(either, v128.or(lanesOf(chunk, c), lanesOf(chunk, d))));
    if (found) return min(at + ctz(found), end);
  }
  return end;
}

/** The position after the quote that closes the cell, or -1. */
function quotedEnd(start: i32): i32 {
  let at = start;
  while (true) {
    at = findAny(at + 1, QUOTE, lineEnd, QUOTE, lineEnd);
    if (at === end) return -1;
    if (bytes[at] !== QUOTE) innerLines++;
    else if (++at === end || bytes[at] !== QUOTE) break;
  }
  return at;
}

/**
 * Writes where each cell starts, and one past the end of the last, into `offsets` from `base` on, as far as there is
 * room. A row of several lines with more than `maxCells` cells has swallowed its neighbours, and is broken.
 */
export function readRow(start: i32, maxCells: i32, offsets: List<i32>, base: i32): i32 {
  const room = offsets.length - base;
  let outcome = CLEAN;
  let at = start;
  let count = 0;
  innerLines = 0;
  while (true) {
    if (count < room) offsets[base + count] = at;
    if (++count > maxCells && innerLines) return BROKEN;
    const quoted = at < end && bytes[at] === QUOTE;
    if (quoted) at = quotedEnd(at);
    if (at < 0) return final ? BROKEN : UNFINISHED;
    let after = at;
    while (true) {
      if (!quoted) at = findAny(at, delimiter, QUOTE, CR, LF);
      after = at;
      if (lineEnd === LF) while (after < end && bytes[after] === CR) after++;
      if (after === end || bytes[at] === delimiter || bytes[after] === lineEnd) break;
      if (quoted) return BROKEN;
      outcome = UNTIDY;
      at = max(at + 1, after);
    }
    if (after === end && !final) return UNFINISHED;
    if (at === end || bytes[at] !== delimiter) {
      nextRow = min(after + 1, end);
      break;
    }
    at++;
  }
  if (count < room) offsets[base + count] = at + 1;
  cellCount = count;
  return outcome;
}

function mayBeBlank(start: i32, rowEnd: i32): bool {
  let at = start;
  while (at < rowEnd && (bytes[at] <= BLANK || bytes[at] === QUOTE || bytes[at] === delimiter)) at++;
  return at === rowEnd;
}

/** Whether the cell is this name, with or without quotes. */
function isName(start: i32, cellEnd: i32, name: List<u8>, length: i32): bool {
  const quotes = cellEnd - start - length;
  if (quotes !== 0 && !(quotes === 2 && bytes[start] === QUOTE)) return false;
  for (let at = 0; at < length; at++) if (bytes[start + quotes / 2 + at] !== name[at]) return false;
  return true;
}

/** Where `readOrdinaryRows` stopped, and the lines that it passed. */
export let stoppedAt = 0;
export let linesPassed = 0;

/**
 * Reads rows `first` up to `limit`, and stops before one that is not clean, is not `width` cells wide, or may be blank,
 * too large or a repeated header, whose first name is `name` (with `nameLength` below 0 for none). Returns its number.
 */
export function readOrdinaryRows(
  start: i32,
  line: f64,
  first: i32,
  limit: i32,
  width: i32,
  maxBytes: i32,
  name: List<u8>,
  nameLength: i32,
  offsets: List<i32>,
  lines: List<f64>,
): i32 {
  let at = start;
  let passed = 0;
  let row = first;
  for (; row < limit && at < end; row++) {
    const base = row * (width + 1);
    if (readRow(at, width, offsets, base) !== CLEAN || cellCount !== width || nextRow - at > maxBytes) break;
    if (
      mayBeBlank(at, offsets[base + width] - 1) ||
      (bytes[at] === MARK_LEAD && at + 1 < end && bytes[at + 1] === 0xbb)
    )
      break;
    if (nameLength >= 0 && isName(at, offsets[base + 1] - 1, name, nameLength)) break;
    lines.setFloat(row, line + passed);
    passed += innerLines + 1;
    at = nextRow;
  }
  stoppedAt = at;
  linesPassed = passed;
  return row;
}
