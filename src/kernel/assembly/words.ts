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
  hashes,
  kinds,
  removeLast,
  setTokenCount,
  starts,
  tokenCount,
} from "./tokens";

const FIRST_ACCENT = 0x300;
const LETTER_N = 0x6e;
const LETTER_T = 0x74;
export const HTTP = hashOf("http");
export const HTTPS = hashOf("https");

/** The hash of a word's first letter, of its first two, and so on. */
const prefixHashes = List.make<i32>(8);

/**
 * Reads words of ASCII letters for as long as single blanks part them, and returns the end of the last. It returns
 * `first` when the first word needs `readWord`. Most of the tokenizer's time is spent here, so the first eight letters
 * of a word are measured, folded and hashed with no branch that depends on their number.
 */
export function readPlainWords(first: i32): i32 {
  const units = text;
  const spelled = codes;
  const prefixes = prefixHashes;
  let count = tokenCount;
  let written = codeStarts[count];
  let start = first;
  let end = first;
  while (true) {
    const letters = v128.or(units.vector(start), i16x8.splat(<i16>LOWER_CASE));
    const others = i16x8.gt_s(
      i16x8.add(letters, i16x8.splat(<i16>(0x8000 - LOWER_A))),
      i16x8.splat(<i16>(25 - 0x8000)),
    );
    let length = ctz(i16x8.bitmask(others) | 0x100);
    if (!length) break;
    spelled.setVector(written, letters);
    let hash = extendHash(HASH_START, i16x8.extract_lane_u(letters, 0));
    prefixes[0] = hash;
    prefixes[1] = hash = extendHash(hash, i16x8.extract_lane_u(letters, 1));
    prefixes[2] = hash = extendHash(hash, i16x8.extract_lane_u(letters, 2));
    prefixes[3] = hash = extendHash(hash, i16x8.extract_lane_u(letters, 3));
    prefixes[4] = hash = extendHash(hash, i16x8.extract_lane_u(letters, 4));
    prefixes[5] = hash = extendHash(hash, i16x8.extract_lane_u(letters, 5));
    prefixes[6] = hash = extendHash(hash, i16x8.extract_lane_u(letters, 6));
    prefixes[7] = extendHash(hash, i16x8.extract_lane_u(letters, 7));
    hash = prefixes[length - 1];
    // A bit for each letter that the next one repeats. Two side by side are a stretch.
    const nextLetters = v128.or(units.vector(start + 1), i16x8.splat(<i16>LOWER_CASE));
    const repeats = i16x8.bitmask(i16x8.eq(letters, nextLetters)) & ((1 << length) - 1);
    let stretched = repeats & (repeats >> 1);
    let next = units[start + length];
    while (isAsciiLetter(next)) {
      const letter = next | LOWER_CASE;
      stretched |= i32(letter === spelled[written + length - 1]) & i32(letter === spelled[written + length - 2]);
      spelled[written + length] = letter;
      hash = extendHash(hash, letter);
      next = units[start + ++length];
    }
    if (stretched || (next !== BLANK && (isDigit(next) || (next > 0x7f && continuesWord(start + length))))) break;
    end = start + length;
    written += length;
    starts[count] = start;
    ends[count] = end;
    kinds[count] = units[start] < LOWER_A ? CAPITALISED : WORD;
    hashes[count] = hash;
    codeStarts[++count] = written;
    if (next !== BLANK || hash === HTTP || hash === HTTPS) break;
    start = end + 1;
  }
  setTokenCount(count);
  return end;
}

function continuesWord(at: i32): bool {
  return classOf(codePointAt(at)) <= IGNORED;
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
  for (let at = start; at < end; at++) codes[first + at - start] = text[at];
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
  if (end === start || last < 0 || kinds[last] > NUMBER) return start;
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
