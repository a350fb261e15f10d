// Each spelling of a face becomes one token. A face may not run into a letter or digit: "note:dogs" has none.
import { EMOTICON } from "../constants";
import {
  BLANK,
  COLON,
  EQUALS,
  GREATER_THAN,
  HYPHEN,
  isAsciiLetter,
  isDigit,
  isOneOf,
  LESS_THAN,
  OPENING,
  SEMICOLON,
} from "./ascii";
import { text, textLength } from "./text";
import { addSpelled } from "./tokens";

/** The steps of a match each take a position and return the next, or this once any of them has failed. */
const NONE = -1;
const CLOSING = 0x29;
const CARET = 0x5e;
const SOFT_HYPHEN = "\u00ad";
const APOSTROPHES = "'\u2019";
/** What `\s` matches in a regular expression. */
const WHITE_SPACE =
  " \t\n\v\f\r\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000\ufeff";
const LONGEST_MOUTH = 9;
const LONGEST_PADDING = 12;

function one(at: i32, characters: string): i32 {
  return at !== NONE && isOneOf(text[at], characters) ? at + 1 : NONE;
}

function upTo(most: i32, start: i32, characters: string): i32 {
  let at = start;
  while (at - start < most && one(at, characters) !== NONE) at++;
  return at;
}

function maybe(at: i32, characters: string): i32 {
  return upTo(1, at, characters);
}

/** Passes over what a decoded entity leaves before it. */
function afterPadding(at: i32): i32 {
  return upTo(LONGEST_PADDING, at, SOFT_HYPHEN);
}

function ending(at: i32): i32 {
  return at === NONE || isAsciiLetter(text[at]) || isDigit(text[at]) ? NONE : at;
}

/** The longest run of these characters that can end a face. */
function endingRun(start: i32, characters: string): i32 {
  for (let at = upTo(textLength, start, characters); at > start; at--) if (ending(at) !== NONE) return at;
  return NONE;
}

function added(start: i32, end: i32, face: string): i32 {
  if (end === NONE) return 0;
  addSpelled(EMOTICON, start, end, face);
  return end;
}

/** Faces that start with `:`, `;` or `=`. */
function readFromEyes(start: i32): i32 {
  const eyes = start + 1;
  const nose = maybe(eyes, "-");
  const tear = one(afterPadding(eyes), APOSTROPHES);
  const frown = endingRun(maybe(eyes, "-o"), "(");
  const crying = text[start] === EQUALS ? NONE : endingRun(maybe(tear, "-"), "(");
  if (crying !== NONE) return added(start, crying, ":'(");
  if (text[start] === SEMICOLON) {
    return (
      added(start, max(frown, ending(one(one(eyes, "_"), ";"))), ":(") ||
      added(start, endingRun(nose, ")]D"), ";)") ||
      added(start, endingRun(nose, "pP"), ":p")
    );
  }
  const colonsNose = text[start] === COLON ? nose : NONE;
  return (
    added(start, endingRun(tear === NONE ? maybe(eyes, "-^o") : tear, ")]"), ":)") ||
    added(start, max(frown, ending(one(nose, "["))), ":(") ||
    added(start, endingRun(nose, "D"), ":d") ||
    added(start, endingRun(nose, "pP"), ":p") ||
    added(start, endingRun(colonsNose, "oO"), ":o") ||
    added(start, endingRun(colonsNose, "*"), ":*") ||
    added(start, max(endingRun(nose, "/\\|"), ending(one(colonsNose, "sS"))), ":/")
  );
}

/** The mouth of a face that is seen from the front, as in -_- */
function afterMouth(start: i32, characters: string): i32 {
  return upTo(LONGEST_MOUTH - 1, one(start, characters), characters);
}

/** Adds the emoticon that starts here and returns its end, or returns 0. */
export function readEmoticon(start: i32): i32 {
  const first = text[start];
  const next = start + 1;
  if (text[next] === BLANK) return 0;
  if (first === COLON || first === SEMICOLON || first === EQUALS) return readFromEyes(start);
  if (first === HYPHEN) return added(start, ending(one(afterMouth(next, "_."), "-")), "-_-");
  if (first === LESS_THAN) {
    return added(start, endingRun(next, "3"), "<3") || added(start, endingRun(one(next, "/\\"), "3"), "</3");
  }
  if (first === GREATER_THAN) {
    const angry = endingRun(maybe(one(next, ":"), "-"), "([");
    return added(start, angry, ">:(") || added(start, ending(one(afterPadding(one(next, "_.")), "<")), "-_-");
  }
  if (first === CARET) return added(start, ending(one(upTo(LONGEST_MOUTH, next, "_.-"), "^")), ":)");
  if (first === OPENING) {
    const end = ending(one(maybe(next, "-"), ":="));
    return one(end, "()") === NONE ? added(start, end, ":)") : 0;
  }
  if (first !== CLOSING) return 0;
  const end = one(maybe(next, "-"), ":");
  return upTo(textLength, end, WHITE_SPACE) === textLength ? added(start, end, ":(") : 0;
}
