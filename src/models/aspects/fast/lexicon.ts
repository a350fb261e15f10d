// What is known about words before any aspect is seen. It lets a model trained on menus and laptops read other reviews.
import { ABSENT, buildHashTable, lookUp } from "../../../math/hash-table.ts";

export const PARTS_OF_SPEECH = "X NOUN PROPN ADJ VERB ADV AUX PRON DET ADP CCONJ SCONJ PART NUM INTJ PUNCT SYM".split(
  " ",
);
const FILLER_PARTS = ["AUX", "PRON", "DET", "SCONJ"].map((part) => PARTS_OF_SPEECH.indexOf(part));
const LEAST_OPINION = 1;
export const VECTOR_WIDTH = 32;
/** A stored byte is this many times the value that it stands for. */
export const BYTE_SCALE = 32;
/** A cluster is a path down a tree of words, with this many bits for each of its four levels. */
export const BRANCH_BITS = 3;

/** One entry, or one row, per word. */
export interface Lexicon {
  hashes: Int32Array;
  /** The commonest part of speech, and the next if it is not rare. */
  parts: Uint8Array;
  /** Two per word, from trees that were grown apart. */
  clusters: Uint16Array;
  /** Four per word: see `Word`. */
  feelings: Int8Array;
  vectors: Int8Array;
}

export interface Word {
  part: number;
  otherPart: number;
  /** A word such as "the", "it" or "was", which is no part of a term. */
  isFiller: boolean;
  isOpinion: boolean;
  cluster: number;
  otherCluster: number;
  /** How far the word makes a sentence positive, and how far it does after a negation. */
  valence: number;
  negatedValence: number;
  /** How far it makes a sentence anything but neutral. */
  charge: number;
  /** Its valence by the dictionaries, or by its likeness to their words. */
  rating: number;
  vector: Int8Array;
}

export const UNKNOWN_WORD: Word = {
  part: 0,
  otherPart: 0,
  isFiller: false,
  isOpinion: false,
  cluster: -1,
  otherCluster: -1,
  valence: 0,
  negatedValence: 0,
  charge: 0,
  rating: 0,
  vector: new Int8Array(0),
};

export type WordFinder = (hash: number) => Word;

export function wordFinder({ hashes, parts, clusters, feelings, vectors }: Lexicon): WordFinder {
  const rows = buildHashTable(Array.from(hashes, (hash, row) => [hash, row] as const));
  const words = new Array<Word | undefined>(hashes.length);
  const unpack = (row: number): Word => ({
    part: parts[2 * row],
    otherPart: parts[2 * row + 1],
    isFiller: FILLER_PARTS.includes(parts[2 * row]) && FILLER_PARTS.includes(parts[2 * row + 1]),
    isOpinion: Math.abs(feelings[4 * row] + feelings[4 * row + 3]) > LEAST_OPINION * BYTE_SCALE,
    cluster: clusters[2 * row],
    otherCluster: clusters[2 * row + 1],
    valence: feelings[4 * row] / BYTE_SCALE,
    negatedValence: feelings[4 * row + 1] / BYTE_SCALE,
    charge: feelings[4 * row + 2] / BYTE_SCALE,
    rating: feelings[4 * row + 3] / BYTE_SCALE,
    vector: vectors.subarray(row * VECTOR_WIDTH, (row + 1) * VECTOR_WIDTH),
  });
  return (hash) => {
    const row = lookUp(rows, hash);
    if (row === ABSENT) return UNKNOWN_WORD;
    words[row] ??= unpack(row);
    return words[row];
  };
}
