// Nearly every short text in these languages is a review, which teaches that short means polar. These rows undo that.
import { Random } from "../../../src/math/random.ts";
import { negations, stopWords } from "../../../src/text/stop-words.ts";
import type { Example } from "../corpus.ts";
import { lean } from "../examples.ts";
import { opinionLabels, opinionsOf } from "./opinion-words.ts";
import { PHRASES } from "./phrases.ts";

const ROWS = { plain: 3000, opinion: 700, negated: 300, perPhrase: 6, perOpinion: 4 };
/** How far the teacher may lean on a word for it to count as plain, and how far it must for an opinion. */
const LEAN = { plain: 0.3, opinion: 0.8 };
const LONGEST_RUN = 9;

/** Zipf's law: a word's chance falls with its rank. */
const pickByRank = (list: string[], random: Random) => list[Math.floor((list.length + 1) ** random.uniform()) - 1];

/** `words` are in order of frequency, and `logits` has the teacher's for each. */
export function generatedRows(language: string, words: string[], logits: Map<string, Float32Array>): Example[] {
  const random = new Random(1);
  const leanOf = (word: string) => lean(logits.get(word) as Float32Array);
  const listed = opinionLabels(language);
  const letters = words.filter((word) => /^\p{L}/u.test(word) && !listed.has(word) && !negations(language).has(word));
  const plain = letters.filter((word) => Math.abs(leanOf(word)) < LEAN.plain || stopWords(language).has(word));
  const [bad, good] = [-1, 1].map((side) => letters.filter((word) => side * leanOf(word) > LEAN.opinion));
  const common = (list: string[]) => pickByRank(list, random);
  const run = (least: number) => Array.from({ length: least + random.below(LONGEST_RUN) }, () => common(plain));
  const typed = (parts: string[]) => parts.join(language === "zh" ? "" : " ") + random.pick(["", "."]);
  const rows = (count: number, label: number, parts: () => string[]) =>
    Array.from({ length: count }, () => ({ text: typed(parts()), label, source: "generated" }));
  const negators = ["tr", "hi"].includes(language) ? [] : [...negations(language)].slice(0, 1);
  return [
    ...rows(ROWS.plain, 1, () => run(2)),
    ...rows(ROWS.opinion, 0, () => random.shuffle([...run(0), random.pick(bad)])),
    ...rows(ROWS.opinion, 2, () => random.shuffle([...run(0), random.pick(good)])),
    ...negators.flatMap((not) => rows(ROWS.negated, 0, () => [not, common(good)])),
    ...PHRASES[language].flatMap((phrases, label) =>
      phrases.split("; ").flatMap((phrase) => rows(ROWS.perPhrase, label, () => [phrase])),
    ),
  ];
}

/** Each listed opinion alone, beside a plain text and, if it is praise, denied. */
export function opinionRows(language: string, plain: string[]): Example[] {
  const random = new Random(1);
  const [not] = negations(language);
  return opinionsOf(language).flatMap(({ label, forms }) =>
    Array.from({ length: ROWS.perOpinion }, (_, round) => {
      const word = pickByRank(forms, random);
      return [
        { text: word, label },
        { text: random.shuffle([word, random.pick(plain)]).join(" "), label },
        ...(label === 2 && round % 2 === 0 ? [{ text: `${not} ${word}`, label: 0 }] : []),
      ].map((row) => ({ ...row, source: "generated" }));
    }).flat(),
  );
}
