// VADER's compound score (Hutto and Gilbert, 2014). It splits words as VADER does, so that scores match the original.
import { readLexicon } from "./lexicon-file.ts";

export interface VaderLexicon {
  valences: Record<string, number>;
  /** Each emoji's name, which is scored in its place. */
  emoji: Record<string, string>;
  negations: string[];
  boosters: string[];
  dampeners: string[];
}

const BOOST = 0.293;
const CAPITALS_BOOST = 0.733;
const NEGATION_FACTOR = -0.74;
const BOOST_BY_DISTANCE = [1, 0.95, 0.9];
const IDIOMS = new Map([
  ["the shit", 3],
  ["the bomb", 3],
  ["bad ass", 1.5],
  ["bus stop", 0],
  ["yeah right", -2],
  ["kiss of death", -1.5],
  ["to die for", 3],
  ["beating heart", 3.5],
]);
const WORD_INSIDE = /[^!-/:-@[-`{-~](?:.*[^!-/:-@[-`{-~])?/s;

function load() {
  const { valences, emoji, negations, boosters, dampeners } = readLexicon<VaderLexicon>("vader");
  return {
    valences: new Map(Object.entries(valences)),
    emoji: new Map(Object.entries(emoji)),
    negations: new Set(negations),
    phraseStarts: new Set(
      [...IDIOMS.keys(), ...boosters, ...dampeners].flatMap((phrase) => phrase.split(" ").slice(0, -1)),
    ),
    boosts: new Map([
      ...boosters.map((word) => [word, BOOST] as const),
      ...dampeners.map((word) => [word, -BOOST] as const),
    ]),
  };
}

let lexicon: ReturnType<typeof load>;

const isLetter = (code: number) => (code | 32) >= 97 && (code | 32) <= 122;
const isCapitals = (word: string) => word !== word.toLowerCase() && word === word.toUpperCase();
const awayFromZero = (value: number, step: number) => (value > 0 ? value + step : value - step);

function splitWords(text: string): string[] {
  const named = text.replace(/[^\0-\xa8]/gu, (character) =>
    lexicon.emoji.has(character) ? ` ${lexicon.emoji.get(character)}` : character,
  );
  return (named.match(/\S+/g) ?? []).map((word) => {
    if (isLetter(word.charCodeAt(0)) && isLetter(word.charCodeAt(word.length - 1))) return word;
    const inside = WORD_INSIDE.exec(word)?.[0] ?? "";
    // What is left of an emoticon is very short.
    return inside.length > 2 ? inside : word;
  });
}

/** The factor for a word by the one `distance` places before it. `before(1)` is its neighbour. */
function negationFactor(before: (distance: number) => string, distance: number): number {
  const stresses = (word: string) => word === "so" || word === "this";
  const word = before(distance);
  if (distance > 1 && word === "never" && stresses(before(distance - 1))) return 1.25;
  if (distance === 3 && stresses(before(1))) return 1.25;
  if (distance > 1 && word === "without" && [before(1), before(distance - 1)].includes("doubt")) return 1;
  return lexicon.negations.has(word) || word.includes("n't") ? NEGATION_FACTOR : 1;
}

function withIdioms(valence: number, words: string[], at: number): number {
  if (!words.slice(at - 3, at + 1).some((word) => lexicon.phraseStarts.has(word))) return valence;
  const phrase = (from: number, to: number) =>
    at + to < words.length ? words.slice(at + from, at + to + 1).join(" ") : "";
  const earlier = [phrase(-3, -1), phrase(-3, -2), phrase(-2, -1)];
  const idiom = [phrase(0, 2), phrase(0, 1), phrase(-1, 0), phrase(-2, 0), ...earlier].find((words) =>
    IDIOMS.has(words),
  );
  return earlier.reduce((sum, words) => sum + (lexicon.boosts.get(words) ?? 0), IDIOMS.get(idiom ?? "") ?? valence);
}

function valenceAt(listed: number, words: string[], at: number, isShouted: (at: number) => boolean): number {
  const { valences, boosts } = lexicon;
  const word = words[at];
  if (boosts.has(word) || (word === "kind" && words[at + 1] === "of")) return 0;
  const before = (distance: number) => words[at - distance];
  let valence = word === "no" && valences.has(words[at + 1]) ? 0 : listed;
  if (before(1) === "no" || before(2) === "no" || (before(3) === "no" && ["or", "nor"].includes(before(1)))) {
    valence = listed * NEGATION_FACTOR;
  }
  if (isShouted(at)) valence = awayFromZero(valence, CAPITALS_BOOST);
  for (let distance = 1; distance <= Math.min(3, at); distance++) {
    if (valences.has(before(distance))) continue;
    const boost = boosts.get(before(distance));
    if (boost) {
      const shout = isShouted(at - distance) ? (valence > 0 ? CAPITALS_BOOST : -CAPITALS_BOOST) : 0;
      valence += ((valence < 0 ? -boost : boost) + shout) * BOOST_BY_DISTANCE[distance - 1];
    }
    valence *= negationFactor(before, distance);
    if (distance === 3) valence = withIdioms(valence, words, at);
  }
  return before(1) === "least" && !["at", "very"].includes(before(2)) ? valence * NEGATION_FACTOR : valence;
}

function punctuationEmphasis(text: string): number {
  const exclamations = text.split("!", 5).length - 1;
  const questions = text.split("?", 5).length - 1;
  return exclamations * 0.292 + (questions > 3 ? 0.96 : questions > 1 ? questions * 0.18 : 0);
}

/** From -1 to 1. */
export function vaderCompound(text: string): number {
  lexicon ??= load();
  const written = splitWords(text);
  const words = written.map((word) => word.toLowerCase());
  const allCapitals = written.every(isCapitals);
  const isShouted = (at: number) => !allCapitals && isCapitals(written[at]);
  const but = words.indexOf("but");
  let sum = 0;
  for (let at = 0; at < words.length; at++) {
    const listed = lexicon.valences.get(words[at]);
    if (listed !== undefined) sum += valenceAt(listed, words, at, isShouted) * (but < 0 ? 1 : at < but ? 0.5 : 1.5);
  }
  if (sum === 0) return 0;
  const total = awayFromZero(sum, punctuationEmphasis(text));
  return total / Math.sqrt(total * total + 15);
}
