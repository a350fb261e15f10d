// Chooses the words and word pieces that get a row of their own.
import { buildHashTable } from "../../../../math/hash-table.ts";
import { hashToken } from "../../../../text/hash.ts";
import { LINK_TOKEN, MENTION_TOKEN } from "../../../../text/scanner.ts";
import { tokenizeAll } from "../../../../text/token-rows.ts";
import { tokenKind } from "../../../../text/tokenize.ts";
import type { FastState } from "./layout.ts";
import { PIECE_LENGTHS, PIECE_MARK, RESERVED_ROWS, UNKNOWN_ROW } from "./reader.ts";
import { CUE_BITS, CUES } from "./scopes.ts";

/** What is known about words before training. */
export interface WordKnowledge extends Pick<FastState, "pieceLengths" | "spellOut"> {
  /** Pretrained vectors, the most useful words first. A word needs no training example to get a row through them. */
  vectors?: Map<string, Float32Array>;
  /** Words to read as another word, or as a name (`<unknown>`), so that the model cannot tell them apart. */
  aliases?: Map<string, string>;
  /** The tokens that open and close scopes. English's unless given. */
  cues?: Map<string, number>;
}

/** What training knows of each row. */
export interface WordRows {
  /** How often each row's word occurs in the training texts. */
  counts: number[];
  /** The row that stands in for each word when it is hidden during training. */
  standIns: Int32Array;
  /** Row-major, `vectorSize` values per row; zeros where there is no pretrained vector. */
  vectors: Float32Array;
  vectorSize: number;
}

export type WordTable = WordRows & Pick<FastState, "words" | "pieceLengths" | "spellOut">;

const PIECE_SHARE = 0.12;
const LEAST_WORDS_PER_PIECE = 3;
/** Rarer numbers share one row, so that a date or a price does not pass for an opinion. */
const RATING = /^\d$|^10$|^\d{1,2}\/(5|10)$/;

const piecesOf = (word: string, lengths = PIECE_LENGTHS) =>
  lengths.filter((length) => length < word.length).map((length) => word.slice(0, length) + PIECE_MARK);

function countTokens(texts: readonly string[], aliases: Map<string, string>): Map<string, number> {
  const { vocabulary, ids } = tokenizeAll(texts);
  const countById = new Int32Array(vocabulary.length);
  for (const id of ids) countById[id]++;
  const counts = new Map<string, number>();
  vocabulary.forEach((token, id) => {
    if (token === LINK_TOKEN || token === MENTION_TOKEN || (tokenKind(token) === "number" && !RATING.test(token)))
      return;
    const word = aliases.get(token) ?? token;
    counts.set(word, (counts.get(word) ?? 0) + countById[id]);
  });
  return counts;
}

/** Each piece with the words that start with it, those that serve most words first. */
function choosePieces(words: Iterable<string>, limit: number, lengths?: number[]): [string, string[]][] {
  const wordsByPiece = new Map<string, string[]>();
  for (const word of words) {
    if (tokenKind(word) !== "word") continue;
    for (const piece of piecesOf(word, lengths)) wordsByPiece.get(piece)?.push(word) ?? wordsByPiece.set(piece, [word]);
  }
  const shared = [...wordsByPiece].filter(([, words]) => words.length >= LEAST_WORDS_PER_PIECE);
  return shared.sort((a, b) => b[1].length - a[1].length).slice(0, limit);
}

export function buildWordTable(
  texts: readonly string[],
  { maxWords, minCount }: { maxWords: number; minCount: number },
  { vectors = new Map(), aliases = new Map(), cues = CUES, pieceLengths, spellOut }: WordKnowledge,
): WordTable {
  const counts = countTokens(texts, aliases);
  const frequent = [...counts].filter(([, count]) => count >= minCount).sort((a, b) => b[1] - a[1]);
  const pretrained = [...vectors.keys()].filter((word) => !aliases.has(word));
  const candidates = new Set([...RESERVED_ROWS, ...cues.keys(), ...frequent.map(([word]) => word), ...pretrained]);
  const pieces = new Map(
    choosePieces(new Set([...counts.keys(), ...candidates]), maxWords * PIECE_SHARE, pieceLengths),
  );
  const rowNames = [...[...candidates].slice(0, maxWords - pieces.size), ...pieces.keys()];
  const rowOf = new Map(rowNames.map((name, row) => [name, row]));
  for (const [word, count] of spellOut ? [...counts] : []) {
    for (const letter of rowOf.has(word) ? "" : word) counts.set(letter, (counts.get(letter) ?? 0) + count);
  }

  const vectorSize = vectors.values().next().value?.length ?? 0;
  const rowVectors = new Float32Array(rowNames.length * vectorSize);
  rowNames.forEach((name, row) => {
    const known = (pieces.get(name) ?? [name]).flatMap((word) => vectors.get(word) ?? []);
    for (const vector of known) {
      for (let at = 0; at < vectorSize; at++) rowVectors[row * vectorSize + at] += vector[at] / known.length;
    }
  });

  const entry = (token: string, name: string) =>
    [hashToken(token), ((rowOf.get(name) ?? UNKNOWN_ROW) << CUE_BITS) | (cues.get(name) ?? 0)] as const;
  return {
    words: buildHashTable([
      ...rowNames.map((name) => entry(name, name)),
      ...[...aliases].map(([token, name]) => entry(token, name)),
    ]),
    pieceLengths,
    spellOut,
    counts: rowNames.map((name) =>
      pieces.has(name) || cues.has(name) || RESERVED_ROWS.includes(name) ? Infinity : (counts.get(name) ?? 0),
    ),
    standIns: Int32Array.from(
      rowNames,
      (name) =>
        piecesOf(name, pieceLengths)
          .map((piece) => rowOf.get(piece))
          .find(Boolean) ?? UNKNOWN_ROW,
    ),
    vectors: rowVectors,
    vectorSize,
  };
}
