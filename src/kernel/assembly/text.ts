// The text in hand, as UTF-16: offsets into it are those of a JavaScript string, and hashes are those in model files.
import { CSV_CELL, DIGIT, JSON_STRING } from "../constants";
import { BACKSLASH, isAsciiLetter, LOWER_CASE, lanesOf, QUOTE } from "./ascii";
import { classOf, widthOf, writeCharacter } from "./characters";
import { MIX } from "./hash";
import { escapeAt, escapeLength } from "./json-escapes";
import { List } from "./list";
import { isBytesLiteral, mayBeMojibake, mayOpenMarkup, signLanes } from "./suspects";

/** A zero follows the last unit, and ends any scan that reaches it. */
export let text = List.zeros<u16>(1);
export let textLength = 0;
/** How many of its units are not ASCII. */
export let wideUnits = 0;
/** Where the text may need cleaning. Only the first few places are listed. */
export const suspects = List.make<i32>(32);
export let suspectCount = 0;

function suspect(at: i32): void {
  if (suspectCount < suspects.length) suspects[suspectCount] = at;
  suspectCount++;
}

export function reserveText(units: i32): void {
  text.release();
  // Decoding writes 16 units at a time.
  text = List.make<u16>(units + 16);
}

// @inline
export function codePointAt(at: i32): i32 {
  const unit = text[at];
  if ((unit & 0xfc00) !== 0xd800 || (text[at + 1] & 0xfc00) !== 0xdc00) return unit;
  return ((unit - 0xd7c0) << 10) | (text[at + 1] & 0x3ff);
}

export function isAlphanumeric(at: i32): bool {
  return classOf(text[at]) <= DIGIT;
}

/** Whether these small letters and signs stand here, in any case. */
export function spells(at: i32, letters: string): bool {
  for (let letter = 0; letter < letters.length; letter++) {
    const unit = text[at + letter];
    if ((isAsciiLetter(unit) ? unit | LOWER_CASE : unit) !== letters.charCodeAt(letter)) return false;
  }
  return true;
}

/** The length of a valid UTF-8 sequence that starts with this byte, or 0. */
function sequenceLength(lead: i32): i32 {
  return lead < 0xc2 || lead > 0xf4 ? 0 : clz(~lead << 24);
}

/** Below 0 where the bytes are not UTF-8. */
function sequenceAt(bytes: List<u8>, at: i32, length: i32): i32 {
  let codePoint = bytes[at] & (0x7f >> length);
  for (let next = at + 1; next < at + length; next++) {
    if ((bytes[next] & 0xc0) !== 0x80) return -1;
    codePoint = (codePoint << 6) | (bytes[next] & 0x3f);
  }
  const tooLong = length > 2 && codePoint < (length === 3 ? 0x800 : 0x10000);
  return tooLong || codePoint > 0x10ffff || codePoint >> 11 === 0x1b ? -1 : codePoint;
}

/** Takes the text from UTF-8, undoing its `escaping`. False when the bytes are invalid. */
export function decode(bytes: List<u8>, start: i32, end: i32, escaping: i32): bool {
  const quoted = escaping === CSV_CELL && start < end && bytes[start] === QUOTE;
  const last = end - i32(quoted);
  const units = text;
  suspectCount = wideUnits = 0;
  let written = 0;
  let at = start + i32(quoted);
  while (at < last) {
    const chunk = bytes.vector(at);
    units.setVector(written, i16x8.extend_low_i8x16_u(chunk));
    units.setVector(written + 8, i16x8.extend_high_i8x16_u(chunk));
    const signs = v128.or(lanesOf(chunk, QUOTE), signLanes(chunk, bytes.vector(at + 1)));
    const unusual = i8x16.bitmask(v128.or(chunk, signs));
    if (!unusual) {
      const plain = min(16, last - at);
      at += plain;
      written += plain;
      continue;
    }
    const plain = min(ctz(unusual), last - at);
    at += plain;
    written += plain;
    if (at === last) break;
    do {
      let codePoint = bytes[at];
      let length = 1;
      if (codePoint > 0x7f) {
        length = sequenceLength(codePoint);
        codePoint = length && at + length <= last ? sequenceAt(bytes, at, length) : -1;
      } else if (codePoint === QUOTE && quoted) {
        length = 2;
      } else if (codePoint === BACKSLASH && escaping === JSON_STRING) {
        length = escapeLength(bytes, at, last);
        codePoint = at + length <= last ? escapeAt(bytes, at, length) : -1;
      }
      if (codePoint < 0) return false;
      at += length;
      if (codePoint <= 0x7f && mayOpenMarkup(codePoint, bytes, min(at, last), last)) suspect(written);
      if (codePoint > 0x7f && mayBeMojibake(written ? units[written - 1] : 0, codePoint)) suspect(written);
      if (codePoint > 0x7f) wideUnits += widthOf(codePoint);
      written = writeCharacter(units, written, codePoint);
    } while (at < last && bytes[at] > 0x7f);
  }
  units[written] = 0;
  textLength = written;
  if (isBytesLiteral(units)) suspectCount = i32.MAX_VALUE;
  return true;
}

/** Thirty well-mixed bits, so that V8 holds the value as a small integer. Samples of posts are drawn by it. */
export function hashText(): i32 {
  let lanes = i32x4(1, 2, 3, 4);
  // The units after the text are left from other texts.
  text.setVector(textLength, i16x8.splat(0));
  for (let at = 0; at < textLength; at += 8) {
    lanes = i32x4.mul(v128.xor(lanes, text.vector(at)), i32x4.splat(MIX));
    lanes = v128.xor(lanes, i32x4.shr_u(lanes, 15));
  }
  let hash = (textLength ^ i32x4.extract_lane(lanes, 0)) * MIX;
  hash = (rotl(hash, 13) ^ i32x4.extract_lane(lanes, 1)) * MIX;
  hash = (rotl(hash, 13) ^ i32x4.extract_lane(lanes, 2)) * MIX;
  hash = (rotl(hash, 13) ^ i32x4.extract_lane(lanes, 3)) * MIX;
  hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
  hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
  return (hash ^ (hash >>> 16)) >>> 2;
}
