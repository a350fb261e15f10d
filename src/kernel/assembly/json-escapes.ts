import { isDigit, LOWER_A, LOWER_CASE, ZERO } from "./ascii";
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
