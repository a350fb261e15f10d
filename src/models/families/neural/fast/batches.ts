import { Random } from "../../../../math/random.ts";
import { feedTable, type Rows } from "../../../../tensor/batches.ts";
import type { Feeds } from "../../../../tensor/graph.ts";
import { scan } from "../../../../text/scanner.ts";
import { totalScale } from "./layout.ts";
import { EDGE_ROW, Reader } from "./reader.ts";
import { SCOPE_COUNT } from "./scopes.ts";
import type { WordRows, WordTable } from "./word-table.ts";

export const TAPS = 3;
/** Training reads this much of a text, which bounds a batch's memory. Scoring reads it all. */
const LONGEST_TEXT = 1000;

/** A word seen this often is hidden half the time, which teaches the rows that stand in for unseen words. */
const HIDDEN_HALF_AT = 0.4;
/** A word seen this often has only its pretrained vector half the time, as words never seen in training will. */
const UNTRAINED_HALF_AT = 4;

/** The inputs that describe these rows of the table to the network. */
export function feedWords(table: WordRows, rows: Int32Array, random?: Random): Feeds {
  const isTrained = (row: number) => {
    const count = table.counts[row];
    return random && table.vectorSize ? random.uniform() > UNTRAINED_HALF_AT / (UNTRAINED_HALF_AT + count) : count > 0;
  };
  return {
    words: { data: rows, shape: [rows.length] },
    trained: { data: Float32Array.from(rows, (row) => Number(isTrained(row))), shape: [rows.length, 1] },
    ...(table.vectorSize && { vectors: feedTable(table.vectors, table.vectorSize, rows) }),
  };
}

/** A text's rows in a word table, and the scope of each. */
export interface ReadText {
  rows: Int32Array;
  scopes: Uint8Array;
}

export function readTexts(texts: readonly string[], { words, pieceLengths, spellOut }: WordTable): ReadText[] {
  const reader = new Reader(words, pieceLengths, spellOut);
  return texts.map((text) => {
    const tokens = scan(text);
    reader.read(tokens, 0, Math.min(tokens.count, LONGEST_TEXT));
    return { rows: reader.rows.slice(1, reader.length + 1), scopes: reader.scopes.slice(1, reader.length + 1) };
  });
}

export function textRows(texts: readonly string[], table: WordTable, options: { hideWords: boolean }): Rows {
  return windowRows(readTexts(texts, table), table, options);
}

/** Texts as the network's inputs. A batch lists each distinct word once, and its windows point into that list. */
export function windowRows(read: readonly ReadText[], table: WordRows, { hideWords }: { hideWords: boolean }): Rows {
  const lengths = Int32Array.from(read, ({ rows }) => rows.length);
  const placeOf = new Int32Array(table.counts.length).fill(-1);

  const feed = (batch: Int32Array): Feeds => {
    // Seeded by the batch, so that a resumed run hides the same words.
    const random = hideWords
      ? new Random(batch.reduce((seed, text) => (Math.imul(seed, 31) + text) | 0, 0))
      : undefined;
    const length = batch.reduce((longest, text) => Math.max(longest, lengths[text]), 1);
    const words: number[] = [];
    const place = (row: number) => {
      const hidden = random && random.uniform() < HIDDEN_HALF_AT / (HIDDEN_HALF_AT + table.counts[row]);
      const shown = hidden ? table.standIns[row] : row;
      if (placeOf[shown] < 0) placeOf[shown] = words.push(shown) - 1;
      return placeOf[shown];
    };
    const edge = place(EDGE_ROW);
    const middles = new Int32Array(batch.length * length);
    const windows = new Int32Array(middles.length * TAPS);
    const inScope = new Float32Array(batch.length * SCOPE_COUNT * length);
    batch.forEach((text, at) => {
      const places = read[text].rows.map(place);
      middles.set(places, at * length);
      for (let position = 0; position < places.length; position++) {
        for (let tap = 0; tap < TAPS; tap++) {
          windows[(at * length + position) * TAPS + tap] = (places[position + tap - 1] ?? edge) * TAPS + tap;
        }
        inScope[(at * SCOPE_COUNT + read[text].scopes[position]) * length + position] = 1;
      }
    });
    for (const row of words) placeOf[row] = -1;
    return {
      ...feedWords(table, Int32Array.from(words), random),
      middles: { data: middles, shape: [batch.length, length] },
      windows: { data: windows, shape: [batch.length, length, TAPS] },
      inScope: { data: inScope, shape: [batch.length, SCOPE_COUNT, length] },
      totalScale: {
        data: Float32Array.from(batch, (text) => totalScale(lengths[text])),
        shape: [batch.length, 1, 1],
      },
    };
  };
  return { count: read.length, lengths, feed };
}
