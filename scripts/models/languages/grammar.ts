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
};

/** Japanese has one source of reviews, so it cannot be both trained and measured. Without them it reaches 73. */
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
};

export function grammarOf(language: string): WordKnowledge {
  const marked = (cue: number, words: Iterable<string>) =>
    [...words].filter(Boolean).map((word) => [word, cue] as const);
  const [contrast, concession, conjunction] = CLAUSE_WORDS[language].map((words) => words.split(" "));
  const cues = new Map([
    ...[...CUES].filter(([token]) => !/\w/.test(token)),
    ...marked(CUE.negator, WITHOUT_NEGATION_SCOPE.includes(language) ? [] : negations(language)),
    ...marked(CUE.contrast, contrast),
    ...marked(CUE.concession, concession),
    ...marked(CUE.conjunction, conjunction),
  ]);
  return { cues, ...READING[language] };
}
