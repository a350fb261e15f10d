// How common each word is in each language, from the wordfreq package (Speer, 2022).
import { execFileSync } from "node:child_process";
import { once } from "../../src/base/once.ts";
import { tokenizeAll } from "../../src/text/token-rows.ts";
import { tokenize, tokenKind } from "../../src/text/tokenize.ts";
import { pypiPath } from "../assets/sources.ts";
import { pythonWith } from "../python.ts";

const UNPACK = "import gzip, json, msgpack, sys; print(json.dumps(msgpack.load(gzip.open(sys.argv[1]))[1:]))";
const python = once(() => pythonWith("msgpack"));

/** The package writes German's ß as ss. */
const withSharpS = (word: string) => [word, word.replace(/(ei|ie|au|[öü]|gro|spa|fu|ma|gru|blo|stra)ss/g, "$1ß")];

/** Words as written, commonest first, each with its share of all words. The small list goes down to one in a million. */
export function wordFrequencies(language: string, list: "small" | "large" = "small"): Map<string, number> {
  const path = pypiPath("wordfreq==3.1.1", `wordfreq/data/${list}_${language}.msgpack.gz`);
  const bands: string[][] = JSON.parse(execFileSync(python(), ["-c", UNPACK, path], { maxBuffer: 1e8 }).toString());
  const respelled = language === "de" ? withSharpS : (word: string) => [word];
  return new Map(bands.flatMap((words, band) => words.flatMap(respelled).map((word) => [word, 10 ** (-band / 100)])));
}

/** The same for the tokenizer's words, which in Chinese and Japanese are single characters. */
export function tokenFrequencies(language: string): Map<string, number> {
  const shares = new Map<string, number>();
  for (const [word, share] of wordFrequencies(language)) {
    for (const token of tokenize(word)) {
      if (tokenKind(token) === "word" && !/\d/.test(token)) shares.set(token, (shares.get(token) ?? 0) + share);
    }
  }
  return new Map([...shares].sort((a, b) => b[1] - a[1]));
}

const PLAIN_LETTERS: Record<string, string> = {
  ł: "l",
  ı: "i",
  ß: "ss",
  ё: "е",
  أ: "ا",
  إ: "ا",
  آ: "ا",
  ة: "ه",
  ى: "ي",
};

/** A word as people type it who leave out accents. */
export function plain(word: string): string {
  const unaccented = word.replace(/\p{sc=Latin}+/gu, (letters) => letters.normalize("NFD").replace(/\p{M}/gu, ""));
  return unaccented.replace(/[^a-z]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

/** Each token's share of these texts. A small set counts for less. */
export function tokenShares(texts: readonly string[]): Map<string, number> {
  const { vocabulary, ids } = tokenizeAll(texts);
  const shares = new Map<string, number>();
  for (const id of ids) shares.set(vocabulary[id], (shares.get(vocabulary[id]) ?? 0) + 1 / Math.max(ids.length, 2e5));
  return shares;
}

/** Of numbers, only ratings. */
export const isWordLike = (token: string) =>
  tokenKind(token) === "number" ? /^(\d|10)(\/5|\/10)?$/.test(token) : !["link", "mention"].includes(tokenKind(token));
