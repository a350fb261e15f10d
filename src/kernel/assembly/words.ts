// Words: runs of letters and digits, in lower case.
import {
  ACCENT,
  CAPITALISED,
  CLASS_MASK,
  COMPOSE,
  DIGIT,
  FOLDED_SHIFT,
  HASH_START,
  IGNORED,
  IS_LETTER,
  MARK,
  NUMBER,
  UNSTRETCH,
  WORD,
} from "../constants";
import { BLANK, isAsciiLetter, isDigit, isOneOf, LOWER_A, LOWER_CASE, SINGLE_QUOTE } from "./ascii";
import { classOf, describe, foldedOf, widthOf, writeCharacter } from "./characters";
import { extendHash, hashOf } from "./hash";
import { respell } from "./host";
import { List } from "./list";
import { codePointAt, spells, text } from "./text";
import {
  addCharacter,
  addHashed,
  addSpelled,
  addWritten,
  codeEnd,
  codeStarts,
  codes,
  ends,
  firstToken,
  hashes,
  kinds,
  removeLast,
  starts,
  tokenCount,
} from "./tokens";

const FIRST_ACCENT = 0x300;
const LETTER_N = 0x6e;
const LETTER_T = 0x74;
/** The hashes of "http" and "https", as numbers that the compiler can see. */
export const HTTP = -0x369bb75b;
export const HTTPS = -0x2121571e;

/** A word's hash so far, then with one more letter, with two, and so on. */
const prefixHashes = List.make<i32>(9);

/**
 * Reads words of ASCII letters for as long as single blanks part them, and returns the end of the last. It returns
 * `first` when the first word needs `readWord`. Most of the tokenizer's time is spent here, so eight letters at a time
 * are measured, folded and hashed, with no branch that depends on their number.
 */
export function readPlainWords(first: i32): i32 {
  const units = text;
  const prefixes = prefixHashes;
  const lowerCase = i16x8.splat(<i16>LOWER_CASE);
  let written = codeEnd();
  let start = first;
  let at = first;
  let hash = HASH_START;
  while (true) {
    const letters = v128.or(units.vector(at), lowerCase);
    const others = i16x8.gt_s(
      i16x8.add(letters, i16x8.splat(<i16>(0x8000 - LOWER_A))),
      i16x8.splat(<i16>(25 - 0x8000)),
    );
    const length = ctz(i16x8.bitmask(others) | 0x100);
    const doubled = i16x8.eq(letters, v128.or(units.vector(at + 1), lowerCase));
    const tripled = v128.and(doubled, i16x8.eq(letters, v128.or(units.vector(at + 2), lowerCase)));
    if (ctz(i16x8.bitmask(tripled)) < length) break;
    codes.setVector(written, letters);
    prefixes[0] = hash;
    prefixes[1] = hash = extendHash(hash, i16x8.extract_lane_u(letters, 0));
    prefixes[2] = hash = extendHash(hash, i16x8.extract_lane_u(letters, 1));
    prefixes[3] = hash = extendHash(hash, i16x8.extract_lane_u(letters, 2));
    prefixes[4] = hash = extendHash(hash, i16x8.extract_lane_u(letters, 3));
    prefixes[5] = hash = extendHash(hash, i16x8.extract_lane_u(letters, 4));
    prefixes[6] = hash = extendHash(hash, i16x8.extract_lane_u(letters, 5));
    prefixes[7] = hash = extendHash(hash, i16x8.extract_lane_u(letters, 6));
    prefixes[8] = extendHash(hash, i16x8.extract_lane_u(letters, 7));
    hash = prefixes[length];
    at += length;
    written += length;
    const next = units[at];
    if (next !== BLANK) {
      if (isAsciiLetter(next)) continue;
      if (isDigit(next) || next > 0x7f) break;
    }
    if (at === start) break;
    addHashed(i32(units[start] < LOWER_A) * CAPITALISED, start, at, written, hash);
    if (next !== BLANK) return at;
    if (hash === HTTP || hash === HTTPS) return at;
    start = ++at;
    hash = HASH_START;
  }
  return max(start - 1, first);
}

/** Reads one word of any script, and stops at `limit`. Invisible characters in it are left out. */
export function readWord(start: i32, limit: i32): i32 {
  const first = codeEnd();
  let written = first;
  let hash = HASH_START;
  let end = start;
  let digitsOnly = true;
  let regular = true;
  let mayCompose = false;
  let repeats = 0;
  let stretched = false;
  let previous = 0;
  for (let at = start; at < limit; ) {
    const codePoint = codePointAt(at);
    const description = describe(codePoint);
    const characterClass = description & CLASS_MASK;
    if (characterClass > IGNORED) break;
    at += widthOf(codePoint);
    if (characterClass > MARK || codePoint > 0xffff) regular = false;
    if (characterClass === IGNORED) continue;
    const folded = description >> FOLDED_SHIFT;
    if (regular && characterClass !== DIGIT) digitsOnly = false;
    if (folded >= FIRST_ACCENT) mayCompose = true;
    repeats = folded === previous ? repeats + 1 : 0;
    if (repeats > 1 && describe(folded) & IS_LETTER) stretched = true;
    previous = folded;
    written = writeCharacter(codes, written, folded);
    hash = extendHash(hash, folded);
    end = at;
  }
  const opening = codePointAt(start);
  const kind = opening > 0xffff ? WORD : digitsOnly ? NUMBER : foldedOf(opening) === opening ? WORD : CAPITALISED;
  if (!regular && mayCompose) addWritten(kind, start, end, respell(first, written, COMPOSE | UNSTRETCH));
  else if (stretched) addWritten(kind, start, end, respell(first, written, UNSTRETCH));
  else addHashed(kind, start, end, written, hash);
  return end;
}

/** Each letter of a script without spaces is a token, with its marks. */
export function readUnspaced(start: i32): i32 {
  const letter = codePointAt(start);
  let end = start + widthOf(letter);
  const letterEnd = end;
  while (classOf(text[end]) === MARK || classOf(text[end]) === ACCENT) end++;
  if (end === letterEnd) {
    addCharacter(WORD, start, end, foldedOf(letter));
    return end;
  }
  const first = codeEnd();
  for (let at = start; at < end; at++) codes[first + at - start] = foldedOf(text[at]);
  addWritten(WORD, start, end, respell(first, first + end - start, COMPOSE));
  return end;
}

/** The end of the "s", "re" or the like that starts here, or `start`. */
function contractionEnd(start: i32): i32 {
  const isShort = isAsciiLetter(text[start]) && isOneOf(text[start] | LOWER_CASE, "stmd");
  const end = isShort
    ? start + 1
    : spells(start, "re") || spells(start, "ve") || spells(start, "ll")
      ? start + 2
      : start;
  return isDigit(text[end]) || describe(codePointAt(end)) & IS_LETTER ? start : end;
}

const CA = hashOf("ca");
const WO = hashOf("wo");
const SHA = hashOf("sha");
const AI = hashOf("ai");

/** Takes the "n" of an "n't" off the last word. */
function restoreVerb(): void {
  const verb = removeLast();
  addWritten(kinds[verb], starts[verb], ends[verb] - 1, codeStarts[verb + 1] - 1);
  const hash = hashes[verb];
  const spelling = hash === CA ? "can" : hash === WO ? "will" : hash === SHA ? "shall" : hash === AI ? "is" : "";
  if (spelling.length) addSpelled(kinds[removeLast()], starts[verb], ends[verb], spelling);
}

/** "don't" becomes "do" and "not", and "it's" becomes "it" and "'s". Other apostrophes only part words. */
export function readContraction(apostrophe: i32): i32 {
  const last = tokenCount - 1;
  const start = apostrophe + 1;
  const end = contractionEnd(start);
  if (end === start || last < firstToken() || kinds[last] > NUMBER) return start;
  const wordEnd = ends[last];
  if (wordEnd < apostrophe && classOf(text[wordEnd]) !== IGNORED) return start;
  let written = codeEnd();
  if ((text[start] | LOWER_CASE) === LETTER_T && written - codeStarts[last] > 1 && codes[written - 1] === LETTER_N) {
    restoreVerb();
    addSpelled(WORD, wordEnd - 1, end, "not");
    return end;
  }
  codes[written++] = SINGLE_QUOTE;
  for (let at = start; at < end; at++) codes[written++] = text[at] | LOWER_CASE;
  addWritten(WORD, wordEnd, end, written);
  return end;
}
