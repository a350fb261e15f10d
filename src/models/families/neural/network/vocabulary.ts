// Tokens to the numbers that a network's embedding table is indexed by.
import type { Sequences } from "../../../../tensor/batches.ts";
import type { TokenRows } from "../../../../text/token-rows.ts";

/** The id of every word outside the vocabulary. Word `i` of the vocabulary has id `i + 1`. */
const UNKNOWN = 0;

/** The commonest `size` tokens that occur at least `minCount` times, commonest first. */
export function fitVocabulary({ vocabulary, ids }: TokenRows, size: number, minCount: number): string[] {
  const counts = new Int32Array(vocabulary.length);
  for (let at = 0; at < ids.length; at++) counts[ids[at]]++;
  const frequent = [...counts.keys()].filter((id) => counts[id] >= minCount);
  return frequent
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, size)
    .map((id) => vocabulary[id]);
}

/** Returns a function that renumbers any texts' tokens by `vocabulary`. */
export function numberingBy(vocabulary: readonly string[]): (tokens: TokenRows) => Sequences {
  const known = new Map(vocabulary.map((word, at) => [word, at + 1]));
  return ({ vocabulary: spellings, offsets, ids }) => {
    const renumbered = Int32Array.from(spellings, (word) => known.get(word) ?? UNKNOWN);
    return { offsets, ids: ids.map((id) => renumbered[id]) };
  };
}

/** By id, smoothed as in scikit-learn. */
export function inverseDocumentFrequencies(tokens: TokenRows, vocabulary: readonly string[]): Float32Array {
  const { offsets, ids } = numberingBy(vocabulary)(tokens);
  const documents = new Float32Array(vocabulary.length + 1);
  for (let row = 1; row < offsets.length; row++)
    for (const id of new Set(ids.subarray(offsets[row - 1], offsets[row]))) documents[id]++;
  return documents.map((count) => 1 + Math.log(offsets.length / (1 + count)));
}

/** A sequence longer than `limit` keeps its start and its end, where opinions tend to stand. */
export function clipped({ offsets, ids }: Sequences, limit: number): Sequences {
  const kept = { offsets: new Int32Array(offsets.length), ids: new Int32Array(ids.length) };
  let next = 0;
  for (let row = 0; row + 1 < offsets.length; row++) {
    const dropped = Math.max(0, offsets[row + 1] - offsets[row] - limit);
    const gap = offsets[row] + (limit >> 1);
    for (let at = offsets[row]; at < offsets[row + 1] - dropped; at++)
      kept.ids[next++] = ids[at < gap ? at : at + dropped];
    kept.offsets[row + 1] = next;
  }
  return kept;
}
