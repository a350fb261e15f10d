// A quick look for cells that a spreadsheet would evaluate. False is sure; true is for `isFormula` to confirm.
import {
  AT_SIGN,
  BLANK,
  EQUALS,
  FULL_STOP,
  HASH_SIGN,
  HYPHEN,
  isAsciiLetter,
  isDigit,
  isWordCharacter,
  lanesOf,
  OPENING,
  PLUS,
  QUOTE,
} from "./ascii";
import { List } from "./list";

const BAR = 0x7c;

/** A call or a link to another program needs one of two signs: `SUM(`, `cmd|`. */
function mayCall(bytes: List<u8>, start: i32, end: i32): bool {
  for (let at = start; at < end; at += 16) {
    const chunk = bytes.vector(at);
    const found = i8x16.bitmask(v128.or(lanesOf(chunk, OPENING), lanesOf(chunk, BAR)));
    if (found) return at + ctz(found) < end;
  }
  return false;
}

/** A handle with a word after it. */
function opensProse(bytes: List<u8>, start: i32, end: i32): bool {
  let at = start + 1;
  while (at < end && isWordCharacter(bytes[at])) at++;
  if (at === start + 1 || at + 1 >= end || bytes[at] !== BLANK) return false;
  return isAsciiLetter(bytes[at + 1]) || bytes[at + 1] === AT_SIGN || bytes[at + 1] === HASH_SIGN;
}

// @inline
function mayBeFormula(bytes: List<u8>, cellStart: i32, cellEnd: i32): bool {
  if (cellStart >= cellEnd) return false;
  const quoted = i32(bytes[cellStart] === QUOTE);
  const end = cellEnd - quoted;
  let at = cellStart + quoted;
  while (at < end && bytes[at] <= BLANK) at++;
  if (at >= end) return false;
  const first = bytes[at];
  if (first === AT_SIGN) return mayCall(bytes, at, end) && !opensProse(bytes, at, end);
  if (first !== HYPHEN) return first === EQUALS || first === PLUS;
  for (at++; at < end; at++) if (!isDigit(bytes[at]) && bytes[at] !== FULL_STOP) return true;
  return false;
}

/** The first row from `first` on with a cell that may be a formula, or `count`. */
export function findFormulaRow(bytes: List<u8>, offsets: List<i32>, width: i32, first: i32, count: i32): i32 {
  for (let row = first; row < count; row++) {
    const base = row * (width + 1);
    for (let cell = base; cell < base + width; cell++) {
      if (mayBeFormula(bytes, offsets[cell], offsets[cell + 1] - 1)) return row;
    }
  }
  return count;
}
