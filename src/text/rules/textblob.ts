// TextBlob's polarity. It splits words as TextBlob does, flaws included, because the papers' labels depend on them.
import { readLexicon } from "./lexicon-file.ts";

type Entry = [polarity: number, intensity: number, isAdverb: boolean];
export type PatternLexicon = Record<string, Entry>;

const NEGATIONS = new Set(["no", "not", "never"]);
// TextBlob compares faces in lower case, and never scores one made of letters alone.
const FACES = new Map(
  (
    [
      [1, "<3 ♥ >:d :-d :d =-d =d x-d 8-d"],
      [0.75, ">:p :-p :p :-b :b :c) :o) :^)"],
      [0.5, ">:) :-) :) =) =] :] :} :> :3 8) 8-)"],
      [0.25, ">;] ;-) ;) ;-] ;] ;d ;^) *-) *)"],
      [0.05, ">:o :-o :o o_o o.o °o°"],
      [0, "(!)"],
      [-0.25, ">:/ :-/ :/ :\\ >:\\ :-. :-s :s >.>"],
      [-0.75, ">:[ :-( :( =( :-[ :[ :{ :-< :c :-c =/"],
      [-1, ":'( :'''( ;'("],
    ] as const
  ).flatMap(([polarity, faces]) => faces.split(" ").map((face) => [face, polarity] as const)),
);
const MARKS = String.raw`,;:!?()\[\]{}\x60@#$^&*+\-|=~_`;
const QUOTES = `'"“”‘’`;
const FACE = [...FACES.keys()].map((face) => face.replace(/[^\w]/g, "\\$&")).join("|");
/** Marks are split from the ends of a word only, so "good,bad" stays one unknown word. */
const WORD = new RegExp(
  `(?:${FACE})(?=[\\s.!?${QUOTES}]|$)|n(?='t)|[^\\s${QUOTES}${MARKS}.](?:[${MARKS}.]{0,20}(?!n't)[^\\s${QUOTES}${MARKS}.])*|\\.{3,}|\\.[^\\s${QUOTES}${MARKS}.]*|\\S`,
  "g",
);

let entries: Map<string, Entry> | undefined;

function entryOf(word: string): Entry | undefined {
  entries ??= new Map(Object.entries(readLexicon<PatternLexicon>("pattern")));
  return entries.get(word);
}

/** The polarity of one lower-case word, from -1 to 1; 0 when it is not in the lexicon. */
export function wordPolarity(word: string): number {
  return entryOf(word)?.[0] ?? 0;
}

const clamp = (value: number) => Math.max(-1, Math.min(1, value));

/** The mean polarity of the text's known phrases, from -1 to 1. */
export function textBlobPolarity(text: string): number {
  const phrases: { polarity: number; intensity: number; negated: boolean }[] = [];
  let adverb: string | undefined;
  let negating = false;
  for (const word of text.toLowerCase().match(WORD) ?? []) {
    const entry = entryOf(word);
    const last = phrases[phrases.length - 1];
    if (entry) {
      const [polarity, intensity, isAdverb] = entry;
      const phrase = adverb ? last : { polarity, intensity, negated: false };
      if (adverb) phrase.polarity = clamp(polarity * phrase.intensity);
      else phrases.push(phrase);
      phrase.intensity = negating ? 1 / intensity : intensity;
      phrase.negated ||= negating;
      adverb = isAdverb ? word : undefined;
      negating = NEGATIONS.has(word);
      continue;
    }
    negating = NEGATIONS.has(word) || (negating && word.length <= 1);
    if (negating && adverb?.endsWith("ly")) {
      last.negated = true;
      negating = false;
    } else if (word.length > 2) {
      adverb = undefined;
    }
    if (word === "!" && last) last.polarity = clamp(last.polarity * 1.25);
    const face = FACES.get(word);
    if (face !== undefined) phrases.push({ polarity: face, intensity: 1, negated: false });
  }
  const sum = phrases.reduce((total, { polarity, negated }) => total + (negated ? polarity * -0.5 : polarity), 0);
  return sum / (phrases.length || 1);
}
