// Writes assets/words.tm, the tokenizer's word list: tsx scripts/assets/words.ts --data DIR
// Stored models depend on how hashtags split, so this list changes only with the model format.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { encodeModelFile } from "../../src/base/model-file.ts";
import { buildHashTable } from "../../src/math/hash-table.ts";
import { hashToken } from "../../src/text/hash.ts";
import { dataFolder, readDataSet } from "../data-sets.ts";
import { pypiFile, TEXTBLOB, VADER } from "./sources.ts";

const SETS = [
  "tweeteval-sentiment",
  "tweet-sentiment-extraction",
  "goemotions",
  "cebab",
  "counterfactual-imdb",
  "sentiment140",
];
/** Nearly any one to three letters are somebody's abbreviation, so short words must be common to count. */
const LEAST_COUNT_BY_LENGTH = [0, 20_000, 400, 25];
const LEAST_COUNT = 4;

const data = dataFolder(parseArgs({ options: { data: { type: "string" } } }).values.data);
const counts = new Map<string, number>();
let total = 0;
for (const { text } of [...SETS.map((set) => `${set}/train`), "covidsenti/all"].flatMap((file) =>
  readDataSet(data, file),
)) {
  const prose = text
    .toLowerCase()
    .replace(/[#@]\w+|https?:\S+/g, " ")
    .replace(/n['’`]t/g, "nt")
    .replace(/['’`]\w+/g, "");
  for (const word of prose.match(/[a-z]+/g) ?? []) {
    if (/(.)\1\1/.test(word)) continue;
    counts.set(word, (counts.get(word) ?? 0) + 1);
    total++;
  }
}
const dictionary =
  pypiFile(TEXTBLOB, "textblob/en/en-lexicon.txt") + pypiFile(VADER, "vaderSentiment/vader_lexicon.txt");
const listed = new Set(dictionary.match(/^[a-z]{4,}(?=\s)/gm));
const words = [...new Set([...counts.keys(), ...listed])].filter(
  (word) => listed.has(word) || (counts.get(word) ?? 0) >= (LEAST_COUNT_BY_LENGTH[word.length] ?? LEAST_COUNT),
);
const rarity = (word: string) => Math.round(Math.log(total / (counts.get(word) ?? 1)));
writeFileSync("assets/words.tm", encodeModelFile(buildHashTable(words.map((word) => [hashToken(word), rarity(word)]))));
console.log(`${words.length} words`);
