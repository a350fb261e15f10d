import { BACKSLASH, isDigit, LOWER_A, LOWER_CASE, ZERO } from "./ascii";
import { List } from "./list";

export const LETTER_U = 0x75;
const ESCAPES = '"\\/bfnrt';
const ESCAPED = '"\\/\b\f\n\r\t';

/** What a backslash and this letter stand for, or -1. */
export function unescaped(letter: i32): i32 {
  for (let at = 0; at < ESCAPES.length; at++) if (ESCAPES.charCodeAt(at) === letter) return ESCAPED.charCodeAt(at);
  return -1;
}

/** The letter that stands for this character after a backslash, or -1. */
export function escapeOf(code: i32): i32 {
  for (let at = 0; at < ESCAPED.length; at++) if (ESCAPED.charCodeAt(at) === code) return ESCAPES.charCodeAt(at);
  return -1;
}

/** The value of four hexadecimal digits, or -1. */
export function hexadecimalAt(bytes: List<u8>, start: i32): i32 {
  let value = 0;
  for (let at = start; at < start + 4; at++) {
    const byte = bytes[at];
    const letter = (byte | LOWER_CASE) - LOWER_A;
    if (!isDigit(byte) && <u32>letter > 5) return -1;
    value = (value << 4) | (isDigit(byte) ? byte - ZERO : letter + 10);
  }
  return value;
}

/** Two bytes, six for a code unit, or twelve for both halves of a surrogate pair. */
export function escapeLength(bytes: List<u8>, at: i32, end: i32): i32 {
  if (at + 1 >= end || bytes[at + 1] !== LETTER_U) return 2;
  const hasSecond = at + 12 <= end && bytes[at + 6] === BACKSLASH && bytes[at + 7] === LETTER_U;
  return hasSecond && hexadecimalAt(bytes, at + 2) >> 10 === 0x36 && hexadecimalAt(bytes, at + 8) >> 10 === 0x37
    ? 12
    : 6;
}

/** The character that an escape stands for, or -1. Half a pair is read as U+FFFD, as it is from a string. */
export function escapeAt(bytes: List<u8>, at: i32, length: i32): i32 {
  if (length === 2) return unescaped(bytes[at + 1]);
  const unit = hexadecimalAt(bytes, at + 2);
  if (length === 12) return ((unit - 0xd7c0) << 10) | (hexadecimalAt(bytes, at + 8) & 0x3ff);
  return unit >> 11 === 0x1b ? 0xfffd : unit;
}
