// Words' vectors, weighted by their TextBlob scores, as the rows that the network is fed.
import { feedTable, type Rows, sequenceRows } from "../../../../tensor/batches.ts";
import { wordPolarity } from "../../../../text/rules/textblob.ts";
import { STOP_WORDS } from "../../../../text/stop-words.ts";
import type { BirnnSettings } from "./settings.ts";
import type { EncodedWords } from "./word-vectors.ts";

/** From a word's score: the factor on its vector, and the value set beside it. */
const WEIGHTINGS = {
  boost: (score: number) => [1 + Math.abs(score), score],
  product: (score: number) => [score, 0],
  none: () => [1, 0],
};

/** Feeds `words`, [batch, length, dimensions + 1], and `mask`. */
export function weightedRows(
  { words, vectors }: EncodedWords,
  { weighting, dropStopWords }: Pick<BirnnSettings, "weighting" | "dropStopWords">,
): Rows {
  const [count, dimensions] = vectors.shape;
  const width = dimensions + 1;
  // Padding looks up row 0, which stays zero.
  const table = new Float32Array((count + 1) * width);
  const offsets = new Int32Array(words.length + 1);
  let [read, kept] = [0, 0];
  for (const [row, text] of words.entries()) {
    for (const word of text) {
      const from = read++ * dimensions;
      if (dropStopWords && STOP_WORDS.has(word)) continue;
      const to = ++kept * width;
      const [factor, beside] = WEIGHTINGS[weighting](wordPolarity(word));
      for (let at = 0; at < dimensions; at++) table[to + at] = factor * vectors.data[from + at];
      table[to + dimensions] = beside;
    }
    offsets[row + 1] = kept;
  }
  const rows = sequenceRows({ offsets, ids: new Int32Array(kept).map((_, at) => at + 1) });
  return {
    ...rows,
    feed(batch) {
      const { ids, mask } = rows.feed(batch);
      return { mask, words: { ...feedTable(table, width, ids.data as Int32Array), shape: [...ids.shape, width] } };
    },
  };
}
