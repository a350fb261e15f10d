// What each character is to the tokenizer. Asked for on first sight, so that start-up pays for none of Unicode.
import { CLASS_MASK, FOLDED_SHIFT } from "../constants";
import { describeCharacter } from "./host";
import { List } from "./list";

const REMEMBERED = 0x20000;
const descriptions = List.zeros<i32>(REMEMBERED);

function learn(codePoint: i32): i32 {
  const description = describeCharacter(codePoint);
  if (codePoint < REMEMBERED) descriptions[codePoint] = description;
  return description;
}

// @inline
export function describe(codePoint: i32): i32 {
  const known = codePoint < REMEMBERED ? descriptions[codePoint] : 0;
  return known || learn(codePoint);
}

// @inline
export function classOf(codePoint: i32): i32 {
  return describe(codePoint) & CLASS_MASK;
}

export function foldedOf(codePoint: i32): i32 {
  return describe(codePoint) >> FOLDED_SHIFT;
}

/** In UTF-16 code units. */
export function widthOf(codePoint: i32): i32 {
  return codePoint > 0xffff ? 2 : 1;
}

/** Returns the position after the character. */
// @inline
export function writeCharacter(units: List<u16>, at: i32, codePoint: i32): i32 {
  if (codePoint <= 0xffff) {
    units[at] = codePoint;
    return at + 1;
  }
  units[at] = 0xd7c0 + (codePoint >> 10);
  units[at + 1] = 0xdc00 + (codePoint & 0x3ff);
  return at + 2;
}
