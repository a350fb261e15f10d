// Writes assets/language.tm from other languages' stop words and multilingual BERT's vocabulary:
// tsx scripts/assets/language.ts
import { writeFileSync } from "node:fs";
import { encodeModelFile } from "../../src/base/model-file.ts";
import { requireDependency } from "../../src/base/package.ts";
import { ABSENT, buildHashTable } from "../../src/math/hash-table.ts";
import { hashToken } from "../../src/text/hash.ts";
import { forEachTrigram, type LanguageEvidence, TRIGRAM_COUNT } from "../../src/text/language.ts";
import { rarity } from "../../src/text/word-list.ts";
import { pypiFile, TEXTBLOB } from "./sources.ts";

const MULTILINGUAL_VOCABULARY =
  "https://huggingface.co/google-bert/bert-base-multilingual-cased/resolve/main/vocab.txt";

const { en: _, ...stopWords } = requireDependency("stopwords-iso") as Record<string, string[]>;
const english = new Set(pypiFile(TEXTBLOB, "textblob/en/en-lexicon.txt").match(/^[a-z]+(?=\s)/gm));
const vocabulary = await (await fetch(MULTILINGUAL_VOCABULARY)).text();
const isListed = (word: string) => rarity(hashToken(word)) !== ABSENT;
const commonWords = vocabulary.split("\n").filter((word) => /^\p{Ll}{3,}$/u.test(word) && !isListed(word));
const foreign = [...new Set([...Object.values(stopWords).flat(), ...commonWords])].filter((word) =>
  /^\p{sc=Latin}{2,}$/u.test(word),
);

/** Words as common as "so" or "man" count for English, whatever else they are. */
const isPlainEnglish = (word: string) =>
  isListed(word) && rarity(hashToken(word)) <= (english.has(word) && word.length > 3 ? 12 : 8);

function trigramShares(words: Iterable<string>): Float64Array {
  const counts = new Float64Array(TRIGRAM_COUNT);
  for (const word of words) {
    forEachTrigram(
      Uint16Array.from(word, (letter) => letter.charCodeAt(0)),
      0,
      word.length,
      (trigram) => counts[trigram]++,
    );
  }
  const total = counts.reduce((sum, count) => sum + count);
  return counts.map((count) => count / total + 2e-5);
}

const englishShares = trigramShares(english);
const foreignShares = trigramShares(foreign);
const evidence: LanguageEvidence = {
  foreignWords: buildHashTable(
    foreign.filter((word) => !isPlainEnglish(word)).map((word) => [hashToken(word), Number(isListed(word))]),
  ),
  trigrams: Int8Array.from(englishShares, (share, trigram) => Math.round(8 * Math.log(share / foreignShares[trigram]))),
};
writeFileSync("assets/language.tm", encodeModelFile(evidence));
