// What is known about words before any aspect is seen. It lets a model trained on menus and laptops read other reviews.
import { ANY_NOUN, BYTE_SCALE, EDGE_WORD, FIRST_WORD, UNKNOWN_WORD, WORD_FIELDS } from "../../../kernel/constants.ts";

export { BRANCH_BITS, BYTE_SCALE, VECTOR_WIDTH } from "../../../kernel/constants.ts";

export const PARTS_OF_SPEECH = "X NOUN PROPN ADJ VERB ADV AUX PRON DET ADP CCONJ SCONJ PART NUM INTJ PUNCT SYM".split(
  " ",
);
const FILLER_PARTS = ["AUX", "PRON", "DET", "SCONJ"].map((part) => PARTS_OF_SPEECH.indexOf(part));
const LEAST_OPINION = 1;
export const NOUN = PARTS_OF_SPEECH.indexOf("NOUN");

/** One entry, or one row, per word. */
export interface Lexicon {
  hashes: Int32Array;
  /** The commonest part of speech, and the next if it is not rare. */
  parts: Uint8Array;
  /** Two per word, from trees that were grown apart. */
  clusters: Uint16Array;
  /**
   * Four per word: how far it makes a sentence positive, how far it does after a negation, how far it makes one anything
   * but neutral, and its valence by the dictionaries or by its likeness to their words.
   */
  feelings: Int8Array;
  vectors: Int8Array;
}

export const NO_LEXICON: Lexicon = {
  hashes: new Int32Array(),
  parts: new Uint8Array(),
  clusters: new Uint16Array(),
  feelings: new Int8Array(),
  vectors: new Int8Array(),
};

/** The fields of the kernel's `Word`. A filler is a word such as "the", "it" or "was", which is no part of a term. */
export const FIELD = { part: 0, otherPart: 1, cluster: 2, otherCluster: 3, isFiller: 4, isOpinion: 5, feelings: 6 };

/** Every word as the kernel reads it, after the three that stand in for others. */
export function wordRecords({ hashes, parts, clusters, feelings }: Lexicon): Int32Array {
  const records = new Int32Array((FIRST_WORD + hashes.length) * WORD_FIELDS);
  records.set([-1, 0, -1, -1], EDGE_WORD * WORD_FIELDS);
  records.set([0, 0, -1, -1], UNKNOWN_WORD * WORD_FIELDS);
  records.set([NOUN, NOUN, -1, -1], ANY_NOUN * WORD_FIELDS);
  const packedFeelings = new Int32Array(feelings.slice().buffer);
  for (let row = 0, at = FIRST_WORD * WORD_FIELDS; row < hashes.length; row++, at += WORD_FIELDS) {
    records[at + FIELD.part] = parts[2 * row];
    records[at + FIELD.otherPart] = parts[2 * row + 1];
    records[at + FIELD.cluster] = clusters[2 * row];
    records[at + FIELD.otherCluster] = clusters[2 * row + 1];
    records[at + FIELD.isFiller] = Number(
      FILLER_PARTS.includes(parts[2 * row]) && FILLER_PARTS.includes(parts[2 * row + 1]),
    );
    records[at + FIELD.isOpinion] = Number(
      Math.abs(feelings[4 * row] + feelings[4 * row + 3]) > LEAST_OPINION * BYTE_SCALE,
    );
    records[at + FIELD.feelings] = packedFeelings[row];
  }
  return records;
}
