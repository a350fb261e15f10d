// The tokenizer's rules, in one pass over the text. Every model, feature and report reads its tokens from here.
import {
  ACCENT,
  APOSTROPHE,
  BLANK,
  characterInfo,
  classOf,
  DIGIT,
  foldedOf,
  IGNORED,
  LOWER_A,
  letterOf,
  MARK,
  NO_LETTER,
  PICTURE,
  REGION,
  SPACE,
  seenLetters,
  UNSPACED,
} from "./characters.ts";
import { emoticonAt } from "./emoticons.ts";
import { HASH_PRIME, HASH_START, hashToken } from "./hash.ts";
import { PADDING, withoutMarkup } from "./markup.ts";
import { TokenBuffer } from "./token-buffer.ts";
import { CAPITALISED, EMOJI, EMOTICON, LINK, MENTION, NUMBER, PUNCTUATION, WORD } from "./token-kinds.ts";
import { splitIntoWords, unstretched } from "./word-list.ts";

export const LINK_TOKEN = "<link>";
export const MENTION_TOKEN = "<user>";

const code = (character: string) => character.charCodeAt(0);
const [AT_SIGN, HASH_SIGN, HYPHEN, FULL_STOP, UNDERSCORE, JOINER] = [..."@#-._\u200d"].map(code);
const [HTTP, HTTPS, WWW, PIC] = ["http", "https", "www", "pic"].map(hashToken);

const LINK_REST = /(?::\/\/|(?<=w)\.(?=\w)|\.(?:twitter|x)\.com\/)[!#-;=?-~]*/iy;
const HANDLE = /@\w+(?:[.@-]\w+(?=[.@-]\w)|\.(?:social|com|org|net|online|app|io|gov|edu)\b)*/y;
const NUMBER_REST = /(?:[.,:/]\d+)+/y;
const CONTRACTION = /(?:t|s|m|d|re|ve|ll)(?![\p{L}\d])/iuy;
const HASHTAG_PART = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|\d+|[\p{L}\p{M}]+/uy;
const BEFORE_NOT = new Map([
  ["ca", "can"],
  ["wo", "will"],
  ["sha", "shall"],
  ["ai", "is"],
]);

const isAlphanumeric = (text: string, at: number) =>
  at >= 0 && at < text.length && classOf(characterInfo(text.charCodeAt(at))) <= DIGIT;
const widthOf = (codePoint: number) => (codePoint > 0xffff ? 2 : 1);

function matchEnd(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

const tokens = new TokenBuffer();
let scanned = "";

/** Tokenizes a text. The buffer is reused by the next call; asking again for the same text costs nothing. */
export function scan(original: string): TokenBuffer {
  if (original === scanned) return tokens;
  scanned = "";
  const text = withoutMarkup(original);
  tokens.clear(text.length);
  let at = 0;
  while (at < text.length) {
    if (text.charCodeAt(at) === BLANK) {
      at++;
      continue;
    }
    const codePoint = text.codePointAt(at) as number;
    const characterClass = classOf(characterInfo(codePoint));
    if (characterClass <= DIGIT) at = readWordsOrLink(text, at);
    else if (characterClass <= SPACE) at += widthOf(codePoint);
    else if (characterClass === APOSTROPHE) at = readContraction(text, at);
    else if (characterClass === UNSPACED) at = readUnspaced(text, at);
    else if (characterClass === PICTURE || characterClass === REGION) at = readEmoji(text, at);
    else at = readSymbol(text, at);
  }
  if (text !== original) includeEntities(text);
  scanned = original;
  return tokens;
}

/** A token that starts with a decoded entity starts where the entity did. */
function includeEntities(text: string): void {
  const { starts, ends, count } = tokens;
  for (let token = 0; token < count; token++) {
    const earliest = token ? ends[token - 1] : 0;
    while (starts[token] > earliest && text[starts[token] - 1] === PADDING) starts[token]--;
  }
}

function readWordsOrLink(text: string, first: number): number {
  const end = readWords(text, first, text.length);
  const last = tokens.count - 1;
  const hash = tokens.hashes[last];
  const next = end < text.length ? text.charCodeAt(end) : BLANK;
  // A bare "http" is what is left of a link that was masked or cut off.
  const isScheme = hash === HTTP || hash === HTTPS;
  const afterNumber = tokens.kinds[last] === NUMBER;
  const mayBeLink = isScheme || (next === FULL_STOP && (hash === WWW || hash === PIC));
  const longerEnd =
    next !== BLANK && (afterNumber || mayBeLink) ? matchEnd(afterNumber ? NUMBER_REST : LINK_REST, text, end) : end;
  if (longerEnd > end || isScheme) {
    const start = tokens.starts[--tokens.count];
    tokens.add(afterNumber ? NUMBER : LINK, start, longerEnd, afterNumber ? text.slice(start, longerEnd) : LINK_TOKEN);
    return longerEnd;
  }
  return next === HYPHEN && isAlphanumeric(text, end + 1) ? end + 1 : end;
}

/**
 * Adds runs of letters and digits, in lower case, for as long as single blanks part them. Scoring spends most of its
 * reading time in this loop, so it works on local variables and leaves anything unusual to its caller.
 */
function readWords(text: string, first: number, limit: number): number {
  const { codes, codeStarts, starts, ends, kinds, hashes } = tokens;
  const letters = seenLetters;
  let count = tokens.count;
  let written = codeStarts[count];
  let at = first;
  let character = text.charCodeAt(at);
  let letter = letterOf(character);
  if (letter === NO_LETTER) return readUnusualWord(text, first, limit, WORD);
  // Starts a new bit for each letter: 1 where it differs from the one before.
  let changes: number;
  for (;;) {
    const start = at;
    const kind = letter !== character ? CAPITALISED : WORD;
    let hash = HASH_START;
    let previous = 0;
    changes = -1;
    do {
      changes = (changes << 1) | ((previous - letter) >>> 31) | ((letter - previous) >>> 31);
      previous = letter;
      codes[written++] = letter;
      hash = Math.imul(hash ^ letter, HASH_PRIME);
      character = ++at < limit ? text.charCodeAt(at) : 0;
      letter = letters[character] || letterOf(character);
    } while (letter !== NO_LETTER);
    starts[count] = start;
    ends[count] = at;
    kinds[count] = (previous < LOWER_A || previous > 127) && isNumber(text, start, at) ? NUMBER : kind;
    hashes[count] = hash;
    codeStarts[++count] = written;
    // Two zeros side by side are three like letters. A word too long for the bits may be stretched as well.
    changes = at - start > 32 ? 0 : changes | (changes >> 1);
    if (character !== BLANK || changes !== -1 || at + 1 === limit || hash === HTTP || hash === HTTPS) break;
    character = text.charCodeAt(at + 1);
    letter = letters[character];
    if (letter <= NO_LETTER || character > 127) break;
    at++;
  }
  tokens.count = count;
  const last = count - 1;
  if (at < limit && text.charCodeAt(at) > 127 && classOf(characterInfo(text.codePointAt(at) as number)) <= IGNORED) {
    tokens.count = last;
    return readUnusualWord(text, starts[last], limit, kinds[last]);
  }
  if (changes !== -1 && kinds[last] !== NUMBER) tokens.respellLast(unstretched(tokens.spelling(last)));
  return at;
}

function isNumber(text: string, start: number, end: number): boolean {
  for (let at = start; at < end; at++) if (classOf(characterInfo(text.charCodeAt(at))) !== DIGIT) return false;
  return true;
}

/** A word with styled letters, loose accents or invisible characters in it. */
function readUnusualWord(text: string, start: number, limit: number, kind: number): number {
  let spelling = "";
  let end = start;
  for (let at = start; at < limit; ) {
    const codePoint = text.codePointAt(at) as number;
    const info = characterInfo(codePoint);
    if (classOf(info) > IGNORED) break;
    at += widthOf(codePoint);
    if (classOf(info) === IGNORED) continue;
    spelling += String.fromCodePoint(foldedOf(info));
    end = at;
  }
  tokens.add(kind, start, end, unstretched(spelling.normalize("NFC")));
  return end;
}

/** "don't" becomes "do" and "not", and "it's" becomes "it" and "'s". Other apostrophes only part words. */
function readContraction(text: string, apostrophe: number): number {
  const last = tokens.count - 1;
  const end = matchEnd(CONTRACTION, text, apostrophe + 1);
  if (end === apostrophe + 1 || last < 0 || tokens.kinds[last] > NUMBER) return apostrophe + 1;
  const wordEnd = tokens.ends[last];
  if (wordEnd < apostrophe && classOf(characterInfo(text.charCodeAt(wordEnd))) !== IGNORED) return apostrophe + 1;
  const ending = text.slice(apostrophe + 1, end).toLowerCase();
  const word = ending === "t" ? tokens.spelling(last) : "";
  if (word.length > 1 && word.endsWith("n")) {
    const verb = word.slice(0, -1);
    tokens.ends[last]--;
    tokens.respellLast(BEFORE_NOT.get(verb) ?? verb);
    tokens.add(WORD, wordEnd - 1, end, "not");
  } else {
    tokens.add(WORD, wordEnd, end, `'${ending}`);
  }
  return end;
}

function readUnspaced(text: string, start: number): number {
  const codePoint = text.codePointAt(start) as number;
  let end = start + widthOf(codePoint);
  const letterEnd = end;
  while (end < text.length && [MARK, ACCENT].includes(classOf(characterInfo(text.charCodeAt(end))))) end++;
  if (end > letterEnd) tokens.add(WORD, start, end, text.slice(start, end).normalize("NFC"));
  else tokens.addWritten(WORD, start, end, tokens.write(tokens.codeEnd, foldedOf(characterInfo(codePoint))));
  return end;
}

/** Each emoji of a run is a token. Skin tones and gender signs are left out, so they can never change a result. */
function readEmoji(text: string, start: number): number {
  const codePoint = text.codePointAt(start) as number;
  let written = tokens.write(tokens.codeEnd, codePoint);
  let end = start + widthOf(codePoint);
  let flagIsOpen = classOf(characterInfo(codePoint)) === REGION;
  while (end < text.length) {
    const next = text.codePointAt(end) as number;
    const nextClass = classOf(characterInfo(next));
    const isGenderSign = text.charCodeAt(end - 1) === JOINER && "♀♂".includes(text[end]);
    if (flagIsOpen && nextClass === REGION) written = tokens.write(written, next);
    else if (nextClass !== IGNORED && !isGenderSign) break;
    flagIsOpen = false;
    end += widthOf(next);
  }
  tokens.addWritten(EMOJI, start, end, written);
  return end;
}

function readSymbol(text: string, start: number): number {
  const symbol = text.codePointAt(start) as number;
  if (symbol === HASH_SIGN && isAlphanumeric(text, start + 1)) return readHashtag(text, start + 1);
  const handleEnd = symbol === AT_SIGN ? matchEnd(HANDLE, text, start) : start;
  if (handleEnd > start) {
    tokens.add(MENTION, start, handleEnd, MENTION_TOKEN);
    return handleEnd;
  }
  const emoticon = emoticonAt(text, start);
  if (emoticon) {
    tokens.add(EMOTICON, start, emoticon.end, emoticon.token);
    return emoticon.end;
  }
  let end = start + widthOf(symbol);
  while (end < text.length && text.charCodeAt(end) === symbol) end++;
  const folded = symbol === FULL_STOP && end > start + 1 ? code("…") : foldedOf(characterInfo(symbol));
  tokens.addWritten(PUNCTUATION, start, end, tokens.write(tokens.codeEnd, folded));
  return end;
}

/** Splits at capitals, digits and underscores, and then by the word list: "#worstdayEver" is three words. */
function readHashtag(text: string, start: number): number {
  let at = start;
  while (at < text.length) {
    if (text.charCodeAt(at) === UNDERSCORE) {
      at++;
      continue;
    }
    if (!isAlphanumeric(text, at)) break;
    const partEnd = matchEnd(HASHTAG_PART, text, at);
    if (partEnd === at) break;
    const end = readWords(text, at, partEnd);
    const last = tokens.count - 1;
    const first = tokens.codeStarts[last];
    const kind = tokens.kinds[last];
    const lengths = tokens.codeEnd - first === end - at && kind !== NUMBER && splitIntoWords(tokens, last);
    if (lengths) {
      tokens.count--;
      for (const length of lengths) {
        tokens.addWritten(WORD, at, at + length, tokens.codeEnd + length);
        at += length;
      }
    }
    at = end;
  }
  return at === start ? readWordsOrLink(text, start) : at;
}
