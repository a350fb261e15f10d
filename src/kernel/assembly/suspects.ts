// Quick looks for what text/markup.ts and text/repair.ts would change. False is sure; true is for them to confirm.
import {
  AMPERSAND,
  BACKSLASH,
  BLANK,
  COLON,
  HYPHEN,
  isAsciiLetter,
  isWordCharacter,
  LESS_THAN,
  lanesOf,
  PLUS,
  QUOTE,
  SEMICOLON,
  SINGLE_QUOTE,
  SLASH,
} from "./ascii";
import { List } from "./list";

const LETTER_B = 0x62;

/** The bytes that `mayOpenMarkup` needs to see. `following` holds the byte after each. */
export function signLanes(chunk: v128, following: v128): v128 {
  const colons = v128.andnot(lanesOf(chunk, COLON), v128.or(lanesOf(following, BLANK), lanesOf(following, SLASH)));
  return v128.or(
    v128.or(colons, lanesOf(chunk, BACKSLASH)),
    v128.or(lanesOf(chunk, AMPERSAND), lanesOf(chunk, LESS_THAN)),
  );
}

/** Whether the sign before `next` may open an escape, a tag, an entity or a :shortcode:. */
export function mayOpenMarkup(sign: i32, bytes: List<u8>, next: i32, end: i32): bool {
  if (sign === BACKSLASH) return true;
  if (next === end) return false;
  if (sign === LESS_THAN) return isAsciiLetter(bytes[next]) || bytes[next] === SLASH || bytes[next] === BACKSLASH;
  if (sign === AMPERSAND)
    return bytes[next] !== BLANK && ctz(i8x16.bitmask(lanesOf(bytes.vector(next), SEMICOLON))) < min(16, end - next);
  if (sign !== COLON) return false;
  let at = next;
  while (at < end && (isWordCharacter(bytes[at]) || bytes[at] === PLUS || bytes[at] === HYPHEN)) at++;
  return at > next && at < end && bytes[at] === COLON;
}

/** Whether a character that is not ASCII may be a byte of UTF-8, read as Windows-1252 or as Mac Roman. */
export function mayBeMojibake(previous: i32, codePoint: i32): bool {
  const followsLead = previous >= 0xc2 && previous <= 0xf4 && (codePoint < 0xc0 || codePoint > 0xff);
  return codePoint < 0xa0 || followsLead || isMacLead(codePoint);
}

export function isMacLead(codePoint: i32): bool {
  return codePoint === 0xac || codePoint === 0x201a || codePoint === 0x221a || codePoint === 0xf8ff;
}

/** As Python prints bytes: b'…' */
export function isBytesLiteral(text: List<u16>): bool {
  return text[0] === LETTER_B && (text[1] === SINGLE_QUOTE || text[1] === QUOTE);
}
