// How each language's words are read: which open a scope, and what stands in for a word that the table lacks.
import { CUE, CUES } from "../../../src/models/families/neural/fast/scopes.ts";
import type { WordKnowledge } from "../../../src/models/families/neural/fast/word-table.ts";
import { negations } from "../../../src/text/stop-words.ts";

/** Words for "but", for "although" and for "and" or "because". */
const CLAUSE_WORDS: Record<string, [contrast: string, concession: string, conjunction: string]> = {
  es: ["pero", "aunque", "y porque"],
  pt: ["mas porém porem entretanto", "embora apesar", "e porque"],
  fr: ["mais cependant pourtant", "malgré", "et car parce"],
  de: ["aber jedoch allerdings", "obwohl trotz", "und weil"],
  it: ["ma però tuttavia", "nonostante sebbene", "e perché perchè"],
  nl: ["maar echter", "hoewel ondanks", "en omdat want"],
  id: ["tapi tetapi namun tp", "walaupun meskipun walau", "dan karena"],
  tr: ["ama fakat ancak lakin", "", ""],
  pl: ["ale jednak lecz", "chociaż choć mimo", "i bo"],
  ru: ["но однако зато", "хотя несмотря", "и потому"],
  ar: ["لكن ولكن لكنه", "رغم", "و لأن"],
  hi: ["लेकिन मगर परंतु किंतु", "हालांकि", "और क्योंकि"],
  zh: ["但", "虽", ""],
  ko: ["하지만 그런데 근데 그러나", "", ""],
  // Read backwards, "A but B" is "B although A".
  ja: ["", "けど けれど けれども ものの ですが だが ますが", "ので のに から ため たり"],
};

export const OTHER_LANGUAGES = Object.keys(CLAUSE_WORDS);

/** A scope reaches forward. In Hindi the negation follows its word, and in Korean it is also a common syllable. */
const WITHOUT_NEGATION_SCOPE = ["hi", "ko"];
const READING: Record<string, WordKnowledge> = {
  de: { pieceLengths: [8, 6, 4] },
  tr: { pieceLengths: [8, 6, 4] },
  pl: { pieceLengths: [7, 5, 4] },
  ru: { pieceLengths: [7, 5, 4] },
  ar: { pieceLengths: [5, 4, 3] },
  ko: { pieceLengths: [], spellOut: true },
  ja: { pieceLengths: [], longestWord: 8, backwards: true },
};

/** Endings of several characters, which the product's stop words cannot list. */
const JAPANESE_NEGATIONS = "ない なかっ なく ません 無い 無かっ 無く ず なし 無し".split(" ");

export const negatorsOf = (language: string) => (language === "ja" ? JAPANESE_NEGATIONS : [...negations(language)]);

export function grammarOf(language: string): WordKnowledge {
  const marked = (cue: number, words: Iterable<string>) =>
    [...words].filter(Boolean).map((word) => [word, cue] as const);
  const [contrast, concession, conjunction] = CLAUSE_WORDS[language].map((words) => words.split(" "));
  const cues = new Map([
    ...[...CUES].filter(([token]) => !/\w/.test(token)),
    ...marked(CUE.negator, WITHOUT_NEGATION_SCOPE.includes(language) ? [] : negatorsOf(language)),
    ...marked(CUE.contrast, contrast),
    ...marked(CUE.concession, concession),
    ...marked(CUE.conjunction, conjunction),
  ]);
  // Read backwards, a question mark opens its sentence.
  if (READING[language]?.backwards) cues.set("?", CUE.sentenceEnd);
  return { cues, ...READING[language] };
}
