// Where links, handles and numbers end. Each function returns the position it was given when none stands there.
import {
  AT_SIGN,
  BLANK,
  COLON,
  COMMA,
  FULL_STOP,
  GREATER_THAN,
  HYPHEN,
  isDigit,
  isWordCharacter,
  LESS_THAN,
  QUOTE,
  SLASH,
} from "./ascii";
import { hashCodes, hashOf } from "./hash";
import { spells, text } from "./text";

const TILDE = 0x7e;
const DOMAINS: StaticArray<string> = ["social", "com", "org", "net", "online", "app", "io", "gov", "edu"];

function lanesEqual(units: v128, unit: i32): v128 {
  return i16x8.eq(units, i16x8.splat(<i16>unit));
}

/** The rest of a link, after its first word: `://…`, `www.…` or `pic.twitter.com/…`. */
export function linkEnd(start: i32): i32 {
  const afterWww = text[start] === FULL_STOP && spells(start - 1, "w") && isWordCharacter(text[start + 1]);
  if (!(spells(start, "://") || afterWww || spells(start, ".twitter.com/") || spells(start, ".x.com/"))) return start;
  let at = start;
  let stops = 0;
  for (; !stops; at += 8) {
    const units = text.vector(at);
    const unprinted = v128.or(i16x8.le_s(units, i16x8.splat(<i16>BLANK)), i16x8.gt_s(units, i16x8.splat(<i16>TILDE)));
    const brackets = v128.or(lanesEqual(units, LESS_THAN), lanesEqual(units, GREATER_THAN));
    stops = i16x8.bitmask(v128.or(v128.or(unprinted, brackets), lanesEqual(units, QUOTE)));
  }
  return at - 8 + ctz(stops);
}

function nameEnd(start: i32): i32 {
  let at = start;
  while (isWordCharacter(text[at])) at++;
  return at;
}

function joinsNames(at: i32): bool {
  const unit = text[at];
  return (unit === FULL_STOP || unit === AT_SIGN || unit === HYPHEN) && isWordCharacter(text[at + 1]);
}

function isDomain(start: i32, end: i32): bool {
  const hash = hashCodes(text, start, end);
  for (let domain = 0; domain < DOMAINS.length; domain++) if (hashOf(DOMAINS[domain]) === hash) return true;
  return false;
}

/** `@name`, with any server after it. The last part must be a known domain, or "@sam.Great job" would lose a word. */
export function handleEnd(atSign: i32): i32 {
  let end = nameEnd(atSign + 1);
  if (end === atSign + 1) return atSign;
  while (joinsNames(end)) {
    const partEnd = nameEnd(end + 1);
    if (!joinsNames(partEnd) && !(text[end] === FULL_STOP && isDomain(end + 1, partEnd))) break;
    end = partEnd;
  }
  return end;
}

function partsDigits(unit: i32): bool {
  return unit === FULL_STOP || unit === COMMA || unit === COLON || unit === SLASH;
}

/** The rest of a number such as 3.5, 10/10 or 3:30, after its first digits. */
export function numberEnd(start: i32): i32 {
  let at = start;
  while (partsDigits(text[at]) && isDigit(text[at + 1])) {
    at++;
    while (isDigit(text[at])) at++;
  }
  return at;
}
