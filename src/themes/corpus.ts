// The sample as the encoder sees it: what finding themes and applying them both start from.
import { type Matrix, type Products, stackRows } from "../tensor/matrices.ts";
import { type Encode, type WordKind, wordKinds } from "./general-words.ts";
import { addScaled, dot, meanDirection, normalize, smoothed } from "./geometry.ts";
import type { Passage } from "./sample.ts";
import { findSubject } from "./subject.ts";
import { commonestWords, type Word, wordsOf } from "./words.ts";

export interface Corpus {
  products: Products;
  /** Gives vectors that can be compared with `vectors`. */
  encode: Encode;
  passages: Passage[];
  /** These two have an entry for each passage. */
  words: Word[][];
  vectors: Matrix;
  /** The file's subject counts as vague. */
  kindOf(word: string): WordKind;
  /** Whether a word is vague, and is not the subject. */
  isJudgement(word: string): boolean;
  isEnglish: boolean;
}

export interface Reading {
  products: Products;
  encode: Encode;
  /** The codes of the languages that the posts are in. */
  languages: readonly string[];
  /** Words that the user wants as themes, even if the whole file is about them. */
  wanted: ReadonlySet<string>;
}

const WORDS_SORTED = 1500;
const NEIGHBOURS = { count: 15, floor: 0.4 };
const CONTEXT = { weight: 0.6, reach: 2 };

/** "It never came" leans on the sentence beside it. The more sentences a post has, the less they have in common. */
function inContext(passages: readonly Passage[], vectors: readonly Float32Array[]): Float32Array[] {
  return passages.map(({ post }, row) => {
    const rows: number[] = [];
    for (let other = row - CONTEXT.reach; other <= row + CONTEXT.reach; other++) {
      if (passages[other]?.post === post) rows.push(other);
    }
    const share = (other: number) => (other === row ? 1 : CONTEXT.weight / (rows.length - 1) ** 2);
    return meanDirection(
      rows.map((other) => vectors[other]),
      rows.map((other) => share(other) * Math.sqrt(passages[other].words)),
    );
  });
}

export async function readCorpus(
  passages: Passage[],
  { products, encode, languages, wanted }: Reading,
): Promise<Corpus> {
  const words = passages.map(({ text }) => wordsOf(text));
  const vectors = await encode(passages.map(({ text }) => text));
  const commonest = commonestWords(passages, words).slice(0, WORDS_SORTED);
  const vocabulary = commonest.map(([word]) => word);
  const wordVectors = await encode(vocabulary);
  const kindOf = await wordKinds(products, encode, vocabulary, wordVectors, languages);
  const candidates = commonest.flatMap(([word, posts], at) =>
    kindOf(word) === "specific" && !wanted.has(word) ? { word, posts, vector: wordVectors[at] } : [],
  );
  const subject = await findSubject(products, { passages, words, vectors }, candidates);
  const withoutSubject = (vector: Float32Array) => {
    const rest = vector.slice();
    for (const direction of subject.directions) addScaled(rest, direction, -dot(rest, direction));
    return normalize(rest);
  };
  const placed = stackRows(inContext(passages, vectors.map(withoutSubject)), vectors[0].length);
  return {
    products,
    encode: async (texts) => (await encode(texts)).map(withoutSubject),
    passages,
    words,
    vectors: await smoothed(products, placed, NEIGHBOURS.count, NEIGHBOURS.floor),
    kindOf: (word) => (subject.words.has(word) ? "vague" : kindOf(word)),
    isJudgement: (word) => kindOf(word) === "vague",
    isEnglish: languages.every((code) => code === "en"),
  };
}

/** Whether the words name anything. Among reviews of an app, "Great app, thanks" does not. */
export function isSpecific({ kindOf }: Corpus, words: readonly Word[]): boolean {
  return words.some(({ key }) => kindOf(key) === "specific");
}
