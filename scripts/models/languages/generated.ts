// Nearly every short text in these languages is a review, which teaches that short means polar. These rows undo that.
import { Random } from "../../../src/math/random.ts";
import { stopWords } from "../../../src/text/stop-words.ts";
import type { Example } from "../corpus.ts";
import { lean } from "../examples.ts";
import { grammarOf, negatorsOf } from "./grammar.ts";
import { opinionLabels, opinionsOf } from "./opinion-words.ts";
import { PHRASES } from "./phrases.ts";

const ROWS = { plain: 3000, opinion: 700, negated: 300, perPhrase: 6, perOpinion: 4 };
/** How far the teacher may lean on a word for it to count as plain, and how far it must for an opinion. */
const LEAN = { plain: 0.3, opinion: 0.8 };
const LONGEST_RUN = 9;

/** Zipf's law: a word's chance falls with its rank. */
const pickByRank = (list: string[], random: Random) => list[Math.floor((list.length + 1) ** random.uniform()) - 1];

type Logits = Map<string, Float32Array>;

/** The words that no list here gives a meaning, and for which the teacher's lean passes a test. */
function wordsLeaning(
  language: string,
  words: string[],
  logits: Logits,
  test: (lean: number, word: string) => boolean,
) {
  const listed = new Set([...opinionLabels(language).keys(), ...negatorsOf(language)]);
  return words.filter(
    (word) => /^\p{L}/u.test(word) && !listed.has(word) && test(lean(logits.get(word) as Float32Array), word),
  );
}

export const plainWords = (language: string, words: string[], logits: Logits) =>
  wordsLeaning(language, words, logits, (lean, word) => Math.abs(lean) < LEAN.plain || stopWords(language).has(word));

/** `words` are in order of frequency, and `logits` has the teacher's for each. */
export function generatedRows(language: string, words: string[], logits: Logits): Example[] {
  const random = new Random(1);
  const plain = plainWords(language, words, logits);
  const [bad, good] = [-1, 1].map((side) =>
    wordsLeaning(language, words, logits, (lean) => side * lean > LEAN.opinion),
  );
  const common = (list: string[]) => pickByRank(list, random);
  const run = (least: number) => Array.from({ length: least + random.below(LONGEST_RUN) }, () => common(plain));
  const typed = (parts: string[]) => parts.join(["zh", "ja"].includes(language) ? "" : " ") + random.pick(["", "."]);
  const rows = (count: number, label: number, parts: () => string[]) =>
    Array.from({ length: count }, () => ({ text: typed(parts()), label, source: "generated" }));
  const negators = ["tr", "hi"].includes(language) ? [] : negatorsOf(language).slice(0, 1);
  return [
    ...rows(ROWS.plain, 1, () => run(2)),
    ...rows(ROWS.opinion, 0, () => random.shuffle([...run(0), random.pick(bad)])),
    ...rows(ROWS.opinion, 2, () => random.shuffle([...run(0), random.pick(good)])),
    ...negators.flatMap((not) =>
      rows(ROWS.negated, 0, () => (grammarOf(language).backwards ? [common(good), not] : [not, common(good)])),
    ),
    ...PHRASES[language].flatMap((phrases, label) =>
      phrases.split("; ").flatMap((phrase) => rows(ROWS.perPhrase, label, () => [phrase])),
    ),
  ];
}

const JAPANESE_DENIALS = ["ない", "ではない", "はない", "ません", "ではありません"];

/** Each listed opinion alone, beside a plain text and, if it is praise, denied. */
export function opinionRows(language: string, plain: string[]): Example[] {
  const random = new Random(1);
  const isJapanese = language === "ja";
  const negators = negatorsOf(language);
  const denied = (word: string) => (isJapanese ? word + random.pick(JAPANESE_DENIALS) : `${negators[0]} ${word}`);
  return opinionsOf(language).flatMap(({ label, forms }) =>
    Array.from({ length: ROWS.perOpinion }, (_, round) => {
      const word = pickByRank(forms, random);
      const isDeniable = label === 2 && round % 2 === 0 && !(isJapanese && /な[いくし]?$/.test(word));
      return [
        { text: word, label },
        { text: random.shuffle([word, random.pick(plain)]).join(isJapanese ? "、" : " "), label },
        ...(isDeniable ? [{ text: denied(word), label: 0 }] : []),
      ].map((row) => ({ ...row, source: "generated" }));
    }).flat(),
  );
}
