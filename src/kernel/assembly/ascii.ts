export const LF = 0x0a;
export const CR = 0x0d;
export const BLANK = 0x20;
export const QUOTE = 0x22;
export const HASH_SIGN = 0x23;
export const AMPERSAND = 0x26;
export const SINGLE_QUOTE = 0x27;
export const OPENING = 0x28;
export const PLUS = 0x2b;
export const COMMA = 0x2c;
export const HYPHEN = 0x2d;
export const FULL_STOP = 0x2e;
export const SLASH = 0x2f;
export const ZERO = 0x30;
export const COLON = 0x3a;
export const SEMICOLON = 0x3b;
export const LESS_THAN = 0x3c;
export const EQUALS = 0x3d;
export const GREATER_THAN = 0x3e;
export const AT_SIGN = 0x40;
export const BACKSLASH = 0x5c;
export const UNDERSCORE = 0x5f;
export const LOWER_A = 0x61;
/** The bit that tells a small letter from its capital. */
export const LOWER_CASE = 0x20;

export function isDigit(code: i32): bool {
  return <u32>(code - ZERO) < 10;
}

export function isAsciiLetter(code: i32): bool {
  return <u32>((code | LOWER_CASE) - LOWER_A) < 26;
}

/** What `\w` matches in a regular expression. */
// @inline
export function isWordCharacter(code: i32): bool {
  return <bool>(i32(isAsciiLetter(code)) | i32(isDigit(code)) | i32(code === UNDERSCORE));
}

export function isOneOf(code: i32, characters: string): bool {
  for (let at = 0; at < characters.length; at++) if (characters.charCodeAt(at) === code) return true;
  return false;
}

/** A lane of ones for each of these bytes that equals `byte`. */
export function lanesOf(bytes: v128, byte: i32): v128 {
  return i8x16.eq(bytes, i8x16.splat(<i8>byte));
}
