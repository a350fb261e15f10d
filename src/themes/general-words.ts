// Words that say nothing of what a post is about. They are listed in English, and the encoder finds their like in
// other languages and spellings.
import { type Products, stackRows } from "../tensor/matrices.ts";
import { STOP_WORDS, stopWords } from "../text/stop-words.ts";
import { argMax, dot, meanDirection, rowOf, similarities } from "./geometry.ts";

/** A `filler` neither opens nor closes a name. A `vague` word may be part of one, as in "bad smell". */
export type WordKind = "filler" | "vague" | "specific";

const FILLERS = [
  "i'm i've i'd i'll im ive it's that's there's he's she's we're we've they're you're you've what's let's u ur",
  "don't doesn't didn't can't won't isn't wasn't aren't weren't haven't hasn't couldn't wouldn't dont doesnt didnt cant",
  "really absolutely definitely totally extremely highly quite pretty simply actually probably especially completely",
  "always ever still even already yet almost maybe well much many lot lots bit little enough less least far away back",
  "get gets got getting go goes going went gone come comes came make makes made take took put give gave given gives",
  "say says said tell told know think thought see seen seem seems want wanted need needs needed like liked let keep keeps",
  "try tried trying use used using find found feel felt look looks one ones two three first last next another else",
  "thing things stuff something anything everything nothing none someone anyone everyone way kinda sure guys etc",
  "please pls plz yes yeah oh hi hello hey lol rt via amp however though although since whether either around within",
  "em fuck fucking fucked shit crap damn bloody wtf",
  "today yesterday ago sometimes often soon right able must whenever anymore due per upon done kept looked rather across",
];
/** A word with a second sense, such as "top", "positive" or "rubbish", stays off this list. */
const VAGUE = [
  "good great excellent amazing awesome wonderful fantastic brilliant perfect nice lovely fine ok okay super superb",
  "best better outstanding fabulous exceptional incredible cool wow favorite favourite decent average",
  "bad worst worse terrible horrible awful poor useless sucks stupid pathetic annoying",
  "ridiculous hopeless unfortunately difficult hated idiot idiots disappointment frustrating",
  "love loved loves loving enjoy enjoyed hate happy glad pleased satisfied impressed disappointed disappointing sad",
  "thanks thank thankyou grateful appreciate appreciated recommend recommended praise complaint complaints fault",
  "star stars rating review reviews comment comments feedback experience overall general quality opinion",
  "problem problems issue issues fix help product products item people time times day days new real whole",
  "improve improved improvement improvements perfection excellence trouble beautiful",
];

const wordsIn = (lines: string[]) => lines.flatMap((line) => line.split(" "));
const LISTED = new Map<string, WordKind>([
  ...[...STOP_WORDS, ...wordsIn(FILLERS)].map((word) => [word, "filler"] as const),
  ...wordsIn(VAGUE).map((word) => [word, "vague"] as const),
]);
/** The people whom posts thank or blame are no theme, and their names do not belong in a report. */
const FIRST_NAMES = "john david mike james ahmed raj carlos sarah emma michelle jen maria anna priya".split(" ");
/** How like a listed word, or a first name, another must be to count as one. */
const LIKENESS = { word: 0.74, translation: 0.63, name: 0.38 };

/** The similarity that is this `share` of the way from the usual one, which differs by encoder, to 1. */
function aboveUsual(values: Float32Array, share: number): number {
  const usual = values.reduce((total, value) => total + value, 0) / values.length;
  return usual + share * (1 - usual);
}

export type Encode = (texts: readonly string[]) => Promise<Float32Array[]>;

const HAN = /^\p{sc=Han}/u;
/** A number, a lone letter, or a name that was blanked out. */
const NO_WORD = /^(\P{L}*|[a-z]|x{3,})$/u;

/** Sorts the `words` given, by their `vectors`. Any other counts as specific unless it is listed. */
export async function wordKinds(
  products: Products,
  encode: Encode,
  words: readonly string[],
  vectors: readonly Float32Array[],
  languages: readonly string[],
): Promise<(word: string) => WordKind> {
  const kinds = new Map(LISTED);
  for (const code of languages) for (const word of stopWords(code)) kinds.set(word, "filler");
  if (words.length) {
    const listed = [...LISTED.keys()];
    const listedVectors = await encode([...listed, ...FIRST_NAMES]);
    const firstName = meanDirection(listedVectors.splice(listed.length));
    const [own, others] = [vectors, listedVectors].map((rows) => stackRows(rows, firstName.length));
    const likeness = await similarities(products, own, others);
    const asNames = Float32Array.from(vectors, (vector) => dot(vector, firstName));
    const isTranslated = languages.some((code) => code !== "en");
    const same = aboveUsual(likeness.data, isTranslated ? LIKENESS.translation : LIKENESS.word);
    const aName = aboveUsual(asNames, LIKENESS.name);
    for (const [at, word] of words.entries()) {
      const row = rowOf(likeness, at);
      const nearest = argMax(row);
      if (kinds.has(word)) continue;
      if (row[nearest] >= same) kinds.set(word, LISTED.get(listed[nearest]) as WordKind);
      else if (asNames[at] >= aName) kinds.set(word, "filler");
    }
  }
  // Chinese stop words are listed by character.
  const isFiller = (word: string) =>
    NO_WORD.test(word) || (HAN.test(word) && [...word].every((part) => kinds.get(part) === "filler"));
  return (word) => kinds.get(word) ?? (isFiller(word) ? "filler" : "specific");
}
