// Names a text's language. Each word has a cost in each of 32 languages, and the lowest total wins.
import { ABSENT, ANY_LANGUAGE, BATCH_TEXTS, BLOCK_BITS, CAPITALISED, ENGLISH, NO_LANGUAGE } from "../constants";
import { BLANK, isDigit } from "./ascii";
import { firstValue, lookUp, MIX, placeOf, prefetchSlots } from "./hash";
import { keep, List } from "./list";
import { ENTRY_BITS, findEntries, WordTable } from "./reader";
import { codeStarts, codes, hashes, kinds, textCount, textStarts } from "./tokens";

const LANGUAGES = 32;
const MOST_WORDS = 64;
const MOST_TRIGRAMS = 24;
/** Once English, the first language, leads by this much at an eighth word, the rest of the text is not read. */
const SURE = 240;
/** A lead is kept in a byte, counted from the first of these. An absent word's byte reads as above the second. */
const NOT_KEPT = -192;
const LONGEST_LEAD = 62;

/** See `LanguageTable` in text/language.ts. */
@unmanaged
export class Identifier {
  constructor(
    public prior: List<u16>,
    public words: List<i32>,
    public costs: List<u8>,
    public blocks: List<u16>,
    public trigrams: List<u8>,
    public cap: i32,
    /** For each of the first blocks of code units: all bits set for the languages that are not written in it. */
    public misfits: List<u8>,
    /** The highest cost of any word, and the least by which the prior favours English. */
    public worstCost: i32,
    public priorLead: i32,
  ) {}
}

/** After `identifyTexts`: each text's language. */
export const languages = List.zeros<i8>(BATCH_TEXTS);
/** Some of the batch's texts, by their numbers. */
export const chosen = List.make<i32>(BATCH_TEXTS);
const spellingCosts = List.make<u8>(LANGUAGES);

export function openIdentifier(
  prior: List<u16>,
  words: List<i32>,
  costs: List<u8>,
  blocks: List<u16>,
  trigrams: List<u8>,
  cap: i32,
  misfits: List<u8>,
): Identifier {
  let highest = i8x16.splat(<i8>cap);
  for (let at = 0; at < costs.length; at += 16) highest = i8x16.max_u(highest, costs.vector(at));
  spellingCosts.setVector(0, highest);
  let worstCost = 0;
  for (let lane = 0; lane < 16; lane++) worstCost = max(worstCost, spellingCosts[lane]);
  let rival = 0xffff;
  for (let language = 1; language < LANGUAGES; language++) rival = min(rival, prior[language]);
  return new Identifier(prior, words, costs, blocks, trigrams, cap, misfits, worstCost, rival - prior[0]);
}

/** The least of 32 lanes, in every lane. */
// @inline
function least(a: v128, b: v128, c: v128, d: v128): v128 {
  let lanes = i16x8.min_u(i16x8.min_u(a, b), i16x8.min_u(c, d));
  lanes = i16x8.min_u(lanes, v128.shuffle<i32>(lanes, lanes, 2, 3, 0, 1));
  lanes = i16x8.min_u(lanes, v128.shuffle<i32>(lanes, lanes, 1, 0, 3, 2));
  return i16x8.min_u(lanes, v128.shuffle<i16>(lanes, lanes, 1, 0, 3, 2, 5, 4, 7, 6));
}

function capped(sums: v128, lowest: v128, cap: v128): v128 {
  return i16x8.min_u(i16x8.shr_u(i16x8.sub(sums, lowest), 1), cap);
}

/** Fills `spellingCosts` for a word that is not listed, from its runs of three letters. */
function costSpelling(identifier: Identifier, token: i32): void {
  const trigrams = identifier.trigrams;
  const shift = clz(trigrams.length / LANGUAGES) + 1;
  const start = codeStarts[token];
  const end = codeStarts[token + 1];
  let a = i16x8.splat(0);
  let b = a;
  let c = a;
  let d = a;
  let before = BLANK;
  for (let at = start; at < min(end, start + MOST_TRIGRAMS); at++) {
    const letter = codes[at];
    const after: i32 = at + 1 < end ? codes[at + 1] : BLANK;
    const row = ((((before * 31 + letter) * 31 + after) * MIX) >>> shift) * LANGUAGES;
    const first = trigrams.vector(row);
    const second = trigrams.vector(row + 16);
    a = i16x8.add(a, i16x8.extend_low_i8x16_u(first));
    b = i16x8.add(b, i16x8.extend_high_i8x16_u(first));
    c = i16x8.add(c, i16x8.extend_low_i8x16_u(second));
    d = i16x8.add(d, i16x8.extend_high_i8x16_u(second));
    before = letter;
  }
  const lowest = least(a, b, c, d);
  const cap = i16x8.splat(<i16>identifier.cap);
  spellingCosts.setVector(0, i8x16.narrow_i16x8_u(capped(a, lowest, cap), capped(b, lowest, cap)));
  spellingCosts.setVector(16, i8x16.narrow_i16x8_u(capped(c, lowest, cap), capped(d, lowest, cap)));
}

/** Trigrams know little of an odd word, but its alphabet alone rules most languages out. */
function costAlphabet(identifier: Identifier, block: i32): void {
  if (block * LANGUAGES >= identifier.misfits.length) return;
  const worst = i8x16.splat(<i8>identifier.worstCost);
  for (let at = 0; at < LANGUAGES; at += 16) {
    const misfits = identifier.misfits.vector(block * LANGUAGES + at);
    spellingCosts.setVector(at, v128.bitselect(worst, spellingCosts.vector(at), misfits));
  }
}

/** `NO_LANGUAGE` when the text has no words. */
function identify(identifier: Identifier, text: i32): i32 {
  let a = identifier.prior.vector(0);
  let b = identifier.prior.vector(8);
  let c = identifier.prior.vector(16);
  let d = identifier.prior.vector(24);
  let words = 0;
  const end = textStarts[text + 1];
  for (let token = textStarts[text]; token < end && words < MOST_WORDS; token++) {
    const kind = kinds[token];
    if (kind > CAPITALISED) continue;
    let costs = identifier.costs;
    let row = lookUp(identifier.words, hashes[token]);
    if (row === ABSENT) {
      // A word may start with digits, as Korean's "10점" does.
      const opening = codes[codeStarts[token]];
      const block = (isDigit(opening) ? codes[codeStarts[token + 1] - 1] : opening) >> BLOCK_BITS;
      row = identifier.blocks[block];
      if (!row) {
        costSpelling(identifier, token);
        costAlphabet(identifier, block);
        costs = spellingCosts;
      }
    }
    const first = costs.vector(row * LANGUAGES);
    const second = costs.vector(row * LANGUAGES + 16);
    // A capitalised word may well be a name, which says little about the language around it.
    const halving = i32(kind === CAPITALISED) & i32(words++ > 0);
    a = i16x8.add_sat_u(a, i16x8.shr_u(i16x8.extend_low_i8x16_u(first), halving));
    b = i16x8.add_sat_u(b, i16x8.shr_u(i16x8.extend_high_i8x16_u(first), halving));
    c = i16x8.add_sat_u(c, i16x8.shr_u(i16x8.extend_low_i8x16_u(second), halving));
    d = i16x8.add_sat_u(d, i16x8.shr_u(i16x8.extend_high_i8x16_u(second), halving));
    if (words % 8) continue;
    const rival = least(i16x8.replace_lane(a, 0, -1), b, c, d);
    if (<i32>i16x8.extract_lane_u(rival, 0) >= <i32>i16x8.extract_lane_u(a, 0) + SURE) return ENGLISH;
  }
  if (!words) return NO_LANGUAGE;
  const lowest = least(a, b, c, d);
  const firstHalf = i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.eq(a, lowest), i16x8.eq(b, lowest)));
  const secondHalf = i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.eq(c, lowest), i16x8.eq(d, lowest)));
  return ctz(firstHalf | (secondHalf << 16));
}

/** The least by which a word favours English over any other language. It may be below 0. */
function englishLead(identifier: Identifier, hash: i32): i32 {
  const row = lookUp(identifier.words, hash) * LANGUAGES;
  if (row < 0) return -identifier.worstCost;
  let rival = 0xff;
  for (let language = 1; language < LANGUAGES; language++) rival = min(rival, identifier.costs[row + language]);
  return min(rival - identifier.costs[row], LONGEST_LEAD);
}

function keepLead(identifier: Identifier, english: WordTable, token: i32): i32 {
  const place = placeOf(english.entries, hashes[token]);
  const lead = englishLead(identifier, hashes[token]);
  english.entries[place] |= max(lead - NOT_KEPT, 0) << ENTRY_BITS;
  return lead;
}

/**
 * A shortcut: when it is true, `identify` would say English. It adds up each word's least lead, which it keeps beside
 * the word in English's own table, so that an English text waits for one table's memory rather than three.
 */
function isSurelyEnglish(identifier: Identifier, english: WordTable, found: List<i32>, text: i32): bool {
  const tokenKinds = kinds;
  const unlisted = -identifier.worstCost;
  const end = textStarts[text + 1];
  let lead = identifier.priorLead;
  let words = 0;
  // No branch depends on a token's kind, which cannot be predicted.
  for (let token = textStarts[text]; token < end && words < MOST_WORDS; token++) {
    const kind = tokenKinds[token];
    const isWord = i32(kind <= CAPITALISED);
    const kept = found[token] >>> ENTRY_BITS;
    let wordLead = select(unlisted, kept + NOT_KEPT, kept + NOT_KEPT > LONGEST_LEAD);
    if (!kept) wordLead = keepLead(identifier, english, token);
    lead += (wordLead >> (kind & i32(words > 0))) & -isWord;
    words += isWord;
  }
  return words > 0 && lead >= 0;
}

function prefetchCosts(identifier: Identifier, count: i32): void {
  const words = identifier.words;
  const costs = identifier.costs;
  for (let at = 0; at < count; at++) {
    const first = textStarts[chosen[at]];
    prefetchSlots(words, hashes, first, min(textStarts[chosen[at] + 1], first + MOST_WORDS));
  }
  let seen = 0;
  for (let at = 0; at < count; at++) {
    const first = textStarts[chosen[at]];
    const end = min(textStarts[chosen[at] + 1], first + MOST_WORDS);
    for (let token = first; token < end; token++) seen |= costs[max(firstValue(words, hashes[token]), 0) * LANGUAGES];
  }
  keep(seen);
}

/** Names the language of each text, and returns that of the first. `english` may be 0, which takes no shortcut. */
export function identifyTexts(identifier: Identifier, english: WordTable): i32 {
  const hasShortcut = changetype<usize>(english) !== 0;
  const found = hasShortcut ? findEntries(english) : chosen;
  let count = 0;
  for (let text = 0; text < textCount; text++) {
    languages[text] = ENGLISH;
    chosen[count] = text;
    count += i32(!(hasShortcut && isSurelyEnglish(identifier, english, found, text)));
  }
  prefetchCosts(identifier, count);
  for (let at = 0; at < count; at++) languages[chosen[at]] = identify(identifier, chosen[at]);
  return languages[0];
}

/** A bit for each language among the texts. Those with no words count as English. */
export function languagesPresent(): i32 {
  let present = 0;
  for (let text = 0; text < textCount; text++) present |= 1 << max(languages[text], ENGLISH);
  return present;
}

/** Lists the texts of a language in `chosen`, and returns their number. Those with no words count as English. */
export function chooseTexts(language: i32): i32 {
  let count = 0;
  for (let text = 0; text < textCount; text++) {
    chosen[count] = text;
    count += i32(language === ANY_LANGUAGE) | i32(max(languages[text], ENGLISH) === language);
  }
  return count;
}
