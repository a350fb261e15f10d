// Most texts that need cleaning have the same few short faults: &amp;, <br /> or â€™. What TypeScript makes of each is
// remembered here, and patched in. Any text with more to it than that goes to TypeScript whole.
import {
  AMPERSAND,
  GREATER_THAN,
  HASH_SIGN,
  isAsciiLetter,
  isWordCharacter,
  LESS_THAN,
  LOWER_A,
  SEMICOLON,
} from "./ascii";
import { MIX } from "./hash";
import { cleanStretch } from "./host";
import { List } from "./list";
import { isMacLead } from "./suspects";
import { suspectCount, suspects, text, wideUnits } from "./text";

/** The units in one vector. */
const LONGEST = 8;
const SLOT_BITS = 9;
const A_TILDE = 0xc3;
const SOFT_HYPHEN = 0xad;
const NONE = -1;

/** A slot has a stretch and then its patch. Where cleaning changes nothing, the two are equal. */
const slots = List.zeros<u16>((2 * LONGEST) << SLOT_BITS);

function closedAt(start: i32, closer: i32): i32 {
  for (let at = start; at < start + LONGEST && text[at]; at++) if (text[at] === closer) return at + 1;
  return NONE;
}

function entityEnd(start: i32): i32 {
  const end = closedAt(start, SEMICOLON);
  if (end === NONE) return NONE;
  // "&amp;lt;" is one entity.
  let at = end + i32(text[end] === HASH_SIGN);
  while (isWordCharacter(text[at])) at++;
  return text[at] === SEMICOLON ? NONE : end;
}

function hasMacLead(start: i32, end: i32): bool {
  for (let at = start; at < end; at++) if (isMacLead(text[at])) return true;
  return false;
}

/** False when the stretch, on its own, needs no cleaning. */
function patch(start: i32, end: i32): bool {
  const within = i16x8.lt_s(i16x8(0, 1, 2, 3, 4, 5, 6, 7), i16x8.splat(<i16>(end - start)));
  const stretch = v128.and(text.vector(start), within);
  const low = i32x4.extract_lane(stretch, 0) * 31 + i32x4.extract_lane(stretch, 1);
  const slot = (((low * 31 + i32x4.extract_lane(stretch, 2)) * MIX) >>> (32 - SLOT_BITS)) * 2 * LONGEST;
  if (v128.any_true(v128.xor(slots.vector(slot), stretch))) {
    slots.setVector(slot, stretch);
    slots.setVector(slot + LONGEST, stretch);
    cleanStretch(changetype<usize>(slots) + 2 * (slot + LONGEST), end - start);
  }
  const cleaned = slots.vector(slot + LONGEST);
  text.setVector(start, v128.bitselect(cleaned, text.vector(start), within));
  return v128.any_true(v128.xor(cleaned, stretch));
}

/** Cleans the text in place. When it is false, the text is spoilt, and must be loaded again. */
export function patchSuspects(): bool {
  if (suspectCount > suspects.length) return false;
  let end = 0;
  let repairedUnits = 0;
  let macUnits = 0;
  for (let next = 0; next < suspectCount; next++) {
    let start = suspects[next];
    const sign = text[start];
    if (start < end) continue;
    if (sign > 0x7f) {
      while (start > end && text[start - 1] > 0x7f) start--;
      end = start;
      while (text[end] > 0x7f) end++;
      // After a capital it may be sound: IRMÃ…
      if (text[start] === A_TILDE && start && isAsciiLetter(text[start - 1]) && text[start - 1] < LOWER_A) return false;
      repairedUnits += end - start;
      if (hasMacLead(start, end)) macUnits += end - start;
    } else {
      end = sign === AMPERSAND ? entityEnd(start) : sign === LESS_THAN ? closedAt(start, GREATER_THAN) : NONE;
    }
    if (end === NONE || end - start > LONGEST || !patch(start, end)) return false;
    // A run that became no shorter was not decoded, and the letters around it may yet show that it should be.
    if (sign > 0x7f && end - start > 1 && text[start] !== SOFT_HYPHEN) return false;
  }
  // Once a text is known to be garbled, more of it is repaired than would be on its own, and all in one way.
  return !repairedUnits || (repairedUnits === wideUnits && (!macUnits || macUnits === wideUnits));
}
