// Patterns filled from short lists teach only those words. These texts carry the same lessons to many more.
import { Random } from "../../../src/math/random.ts";
import { hashToken } from "../../../src/text/hash.ts";
import { readLexicon } from "../../../src/text/rules/lexicon-file.ts";
import { wordPolarity } from "../../../src/text/rules/textblob.ts";
import type { VaderLexicon } from "../../../src/text/rules/vader.ts";
import { rarity } from "../../../src/text/word-list.ts";
import { pypiFile, TEXTBLOB } from "../../assets/sources.ts";
import type { Example } from "../corpus.ts";
import { expand, generatedExamples } from "./generate.ts";
import { SLOTS } from "./slots.ts";

const CONTRASTS = 5000;
const PADDED = 1800;
const EVERYDAY_RARITY = 12;

/** The patterns again, with the dictionary's nouns and the lexicons' adjectives. */
export function lexiconExamples(): Example[] {
  const valences = new Map(Object.entries(readLexicon<VaderLexicon>("vader").valences));
  const dictionary = pypiFile(TEXTBLOB, "textblob/en/en-lexicon.txt");
  const tagged = (tag: string) =>
    (dictionary.match(new RegExp(`^[a-z]{4,}(?= ${tag}\\b)`, "gm")) ?? []).filter(
      (word) => rarity(hashToken(word)) > 0,
    );
  const strength = (word: string) => (valences.get(word) ?? 0) / 3 + wordPolarity(word);
  const nouns = tagged("NN").filter((word) => !strength(word) && rarity(hashToken(word)) <= EVERYDAY_RARITY);
  const good = tagged("JJ").filter((word) => strength(word) >= 0.5);
  const bad = tagged("JJ").filter((word) => strength(word) <= -0.5);
  const thing = ["the {noun}", "the {noun}", "this {noun}", "our {noun}", "{item}", "the {service}"];
  return generatedExamples({ ...SLOTS, noun: nouns, thing, good, bad, mildBad: bad }, 2).filter(
    (_, row) => row % 3 > 0,
  );
}

/** Joins real sentences of opposite polarity. What follows the "but" decides. */
export function contrastExamples(sentences: Example[]): Example[] {
  const random = new Random(1);
  const clauses = [0, 1, 2].map((polarity) =>
    sentences
      .filter(
        ({ text, label }) =>
          label === polarity && text.length < 60 && !/\b(but|though|although|however)\b|\?/i.test(text),
      )
      .map(({ text }) => text.replace(/[.!\s]+$/, "").replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase())),
  );
  return Array.from({ length: CONTRASTS }, (_, row) => {
    const label = (row % 2) * 2;
    const [conceded, meant] = [random.pick(clauses[2 - label]), random.pick(clauses[label])];
    const joints = [
      `${conceded}, but ${meant}`,
      `${conceded} but ${meant}`,
      `${conceded}. However, ${meant}`,
      `Although ${conceded}, ${meant}`,
    ];
    return { text: `${random.pick(joints)}.`, label, source: "generated" };
  });
}

/** One opinion among many plain facts, which must not drown it however long the text. */
export function paddedExamples(sentences: Example[]): Example[] {
  const random = new Random(1);
  const byLabel = [0, 1, 2].map((polarity) =>
    sentences.filter(({ label }) => label === polarity).map(({ text }) => text),
  );
  const fact = () => `${expand("{fact}", random)}.`;
  return Array.from({ length: PADDED }, (_, row) => {
    const label = row % 3;
    const pool = Array.from({ length: 1 + random.below(12) }, fact);
    const facts = Array.from({ length: Math.floor(2 * 50 ** random.uniform()) }, () => random.pick(pool));
    const opinions = label === 1 ? [] : Array.from({ length: 1 + random.below(2) }, () => random.pick(byLabel[label]));
    return { text: random.shuffle([...facts, ...opinions]).join(" "), label, source: "generated" };
  });
}
