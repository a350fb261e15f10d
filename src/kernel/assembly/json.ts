// Checks that rows are JSON objects, and finds one member of each, with nothing parsed into objects.
import { IRREGULAR, NO_MEMBER } from "../constants";
import {
  BACKSLASH,
  BLANK,
  COLON,
  COMMA,
  FULL_STOP,
  HYPHEN,
  isDigit,
  LOWER_CASE,
  lanesOf,
  PLUS,
  QUOTE,
  ZERO,
} from "./ascii";
import { hexadecimalAt, LETTER_U, unescaped } from "./json-escapes";
import { List } from "./list";

const OPEN_BRACKET = 0x5b;
const CLOSE_BRACKET = 0x5d;
const LETTER_E = 0x65;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
/** A deeper row is left to the parser, which has the stated limit. */
const DEEPEST = 32;
/** Each function takes a position and returns the one after what it read, or this. */
const INVALID = -1;

let bytes = List.make<u8>(0);
let end = 0;
let name = List.make<u8>(0);
let nameLength = 0;
let valueStart = 0;
let valueEnd = 0;
let sawEscape = false;

// @inline
function byteAt(at: i32): i32 {
  return <u32>at < <u32>end ? bytes[at] : 0;
}

// @inline
function afterBlanks(start: i32): i32 {
  let at = start;
  while (byteAt(at) === BLANK) at++;
  return at;
}

function afterString(start: i32): i32 {
  let at = start + 1;
  while (at < end) {
    const chunk = bytes.vector(at);
    const marks = v128.or(lanesOf(chunk, QUOTE), lanesOf(chunk, BACKSLASH));
    const found = i8x16.bitmask(v128.or(marks, i8x16.lt_u(chunk, i8x16.splat(<i8>BLANK))));
    at += ctz(found | 0x10000);
    if (!found) continue;
    if (byteAt(at) !== BACKSLASH) return byteAt(at) === QUOTE ? at + 1 : INVALID;
    sawEscape = true;
    const isCode = byteAt(at + 1) === LETTER_U;
    if (isCode ? at + 6 > end || hexadecimalAt(bytes, at + 2) < 0 : unescaped(byteAt(at + 1)) < 0) return INVALID;
    at += isCode ? 6 : 2;
  }
  return INVALID;
}

function afterDigits(start: i32): i32 {
  let at = start;
  while (isDigit(byteAt(at))) at++;
  return at > start ? at : INVALID;
}

function afterNumber(start: i32): i32 {
  let at = start + i32(byteAt(start) === HYPHEN);
  at = byteAt(at) === ZERO ? at + 1 : afterDigits(at);
  if (byteAt(at) === FULL_STOP) at = afterDigits(at + 1);
  if ((byteAt(at) | LOWER_CASE) !== LETTER_E) return at;
  return afterDigits(at + 1 + i32(byteAt(at + 1) === PLUS || byteAt(at + 1) === HYPHEN));
}

function afterWord(start: i32, word: string): i32 {
  for (let at = 0; at < word.length; at++) if (byteAt(start + at) !== word.charCodeAt(at)) return INVALID;
  return start + word.length;
}

function afterValue(start: i32, depth: i32): i32 {
  const first = byteAt(start);
  if (first === QUOTE) return afterString(start);
  if (first === OPEN_BRACE || first === OPEN_BRACKET) return depth < DEEPEST ? afterMembers(start, depth + 1) : INVALID;
  if (first === HYPHEN || isDigit(first)) return afterNumber(start);
  return max(afterWord(start, "null"), max(afterWord(start, "true"), afterWord(start, "false")));
}

function isName(start: i32, length: i32): bool {
  if (length !== nameLength) return false;
  for (let at = 0; at < length; at++) if (bytes[start + at] !== name[at]) return false;
  return true;
}

/** Reads an object or a list. At depth 0 it notes the wanted member; where that repeats, the last one stands. */
function afterMembers(start: i32, depth: i32): i32 {
  const close = bytes[start] === OPEN_BRACE ? CLOSE_BRACE : CLOSE_BRACKET;
  let at = afterBlanks(start + 1);
  if (byteAt(at) === close) return at + 1;
  while (true) {
    let isWanted = false;
    if (close === CLOSE_BRACE) {
      sawEscape = false;
      const keyEnd = byteAt(at) === QUOTE ? afterString(at) : INVALID;
      // A key with escapes may spell the name in another way.
      if (keyEnd === INVALID || (sawEscape && !depth)) return INVALID;
      isWanted = !depth && isName(at + 1, keyEnd - at - 2);
      at = afterBlanks(keyEnd);
      if (byteAt(at) !== COLON) return INVALID;
      at = afterBlanks(at + 1);
    }
    const after = afterValue(at, depth);
    if (isWanted) {
      valueStart = at;
      valueEnd = after;
    }
    at = afterBlanks(after);
    if (byteAt(at) !== COMMA) break;
    at = afterBlanks(at + 1);
  }
  return byteAt(at) === close ? at + 1 : INVALID;
}

/** `rows` has each row's start and end. `spans` gets those of its member's value, `NO_MEMBER` or `IRREGULAR`. */
export function findMembers(
  input: List<u8>,
  rows: List<i32>,
  count: i32,
  key: List<u8>,
  keyLength: i32,
  spans: List<i32>,
): void {
  bytes = input;
  name = key;
  nameLength = keyLength;
  for (let row = 0; row < 2 * count; row += 2) {
    end = rows[row + 1];
    valueStart = valueEnd = NO_MEMBER;
    const isRegular = byteAt(rows[row]) === OPEN_BRACE && afterMembers(rows[row], 0) === end;
    spans[row] = isRegular ? valueStart : IRREGULAR;
    spans[row + 1] = valueEnd;
  }
}
