// The one meaning of "the same text", for dropping duplicates, splitting rows and resampling them. Two texts are copies
// when they have the same words, numbers and emoji, or when one is the other cut off with "…".

import { LINK, MENTION, PUNCTUATION } from "../kernel/constants.ts";
import { hashToken } from "./hash.ts";
import { scan } from "./scanner.ts";

/** How many letters a text that was cut off must share with another to count as its repost. */
const OPENING_LETTERS = 50;
const CUT_OFF = /(?:…|\.\.\.)\s*(?:(?:https?:|www\.)\S*\s*)?$/i;
const TAIL_LENGTH = 60;
/** Such as `bit.ly/3xq`, which the tokenizer reads as words. */
const BARE_LINK = /(?<![\w./-])[\w.-]+\.[a-z]{2,}\/\S*/gi;
const [RT, PLUS] = ["rt", "+"].map(hashToken);

/** 53-bit hashes, never 0. */
export interface TextFingerprint {
  whole: number;
  /** Absent for a short text. */
  opening?: number;
  cutOff: boolean;
}

export function textFingerprint(text: string): TextFingerprint {
  const { count, hashes, kinds, starts, ends } = scan(text.includes("/") ? text.replace(BARE_LINK, "http:") : text);
  let high = 0x243f6a88;
  let low = 0x13198a2e;
  const mix = (hash: number) => {
    high = Math.imul(high ^ hash ^ (high >>> 15), 0x9e3779b1);
    low = Math.imul((low + hash) ^ (low >>> 13), 0x85ebca6b);
  };
  const key = () => (high >>> 11) * 2 ** 32 + (low >>> 0) || 1;
  let letters = 0;
  let opening: number | undefined;
  for (let token = 0; token < count; token++) {
    const kind = kinds[token];
    // "+1" is not "-1".
    if (kind === LINK || kind === MENTION || (kind === PUNCTUATION && hashes[token] !== PLUS)) continue;
    if (letters === 0 && hashes[token] === RT) continue;
    mix(hashes[token]);
    letters += ends[token] - starts[token];
    if (letters >= OPENING_LETTERS) opening ??= key();
  }
  // A text of nothing but signs, links or mentions has only its exact spelling to go by.
  if (letters === 0) mix(hashToken(text));
  return { whole: key(), opening, cutOff: opening !== undefined && CUT_OFF.test(text.slice(-TAIL_LENGTH)) };
}

/** A group number for each text, counted from 0 in order of first use. Copies share a group. */
export function duplicateGroups(texts: readonly string[]): Int32Array {
  const wholes = new Float64Array(texts.length);
  const openings = new Float64Array(texts.length);
  const cutOffOpenings = new Set<number>();
  texts.forEach((text, row) => {
    const { whole, opening = 0, cutOff } = textFingerprint(text);
    wholes[row] = whole;
    openings[row] = opening;
    if (cutOff) cutOffOpenings.add(opening);
  });
  const groupOf = new Map<number, number>();
  return new Int32Array(texts.length).map((_, row) => {
    const key = cutOffOpenings.has(openings[row]) ? openings[row] : wholes[row];
    const group = groupOf.get(key) ?? groupOf.size;
    if (group === groupOf.size) groupOf.set(key, group);
    return group;
  });
}
