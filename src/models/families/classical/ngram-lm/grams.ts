// Numbers every word's histories and n-grams, so that counting and scoring are plain array work.
import { PairTable } from "../../../../math/pair-table.ts";
import type { TokenRows } from "../../../../text/token-rows.ts";

export interface StoredGrams {
  words: string[];
  histories: Int32Array;
  grams: Int32Array;
}

/** For each word of some texts, the end of each text included, and each order from 1 up: two numbers, -1 if unknown. */
export interface GramRows {
  /** Counted in words. */
  offsets: Int32Array;
  histories: Int32Array;
  grams: Int32Array;
}

const [UNKNOWN, START, END] = [-1, -2, -3];
const EMPTY_HISTORY = 0;

export class GramIndex {
  private readonly wordIds: Map<string, number>;
  /** A history is a shorter one with an earlier word put in front. */
  readonly histories: PairTable;
  /** An n-gram is a history and the word after it. */
  readonly grams: PairTable;

  constructor(stored?: StoredGrams) {
    this.wordIds = new Map(stored?.words.map((word, id) => [word, id]));
    // The first pair stands for the empty history.
    this.histories = PairTable.of(stored?.histories ?? Int32Array.of(UNKNOWN, UNKNOWN));
    this.grams = PairTable.of(stored?.grams ?? new Int32Array(0));
  }

  /** The words that can follow a history: those known, and the end of the text. */
  get vocabularySize(): number {
    return this.wordIds.size + 1;
  }

  store(): StoredGrams {
    return { words: [...this.wordIds.keys()], histories: this.histories.pairs(), grams: this.grams.pairs() };
  }

  /** With `learn`, whatever is new gets a number. */
  number({ vocabulary, offsets, ids }: TokenRows, orders: number, learn: boolean): GramRows {
    const { wordIds } = this;
    if (learn) for (const word of vocabulary) wordIds.set(word, wordIds.get(word) ?? wordIds.size);
    const known = new Int32Array(vocabulary.map((word) => wordIds.get(word) ?? UNKNOWN));
    const withEnds = offsets.map((offset, row) => offset + row);
    const histories = new Int32Array(withEnds[withEnds.length - 1] * orders).fill(UNKNOWN);
    const grams = histories.slice();
    const pair = (table: PairTable, history: number, word: number) =>
      learn ? table.add(history, word) : table.find(history, word);
    for (let row = 0; row < offsets.length - 1; row++) {
      const [first, end] = [offsets[row], offsets[row + 1]];
      for (let at = first; at <= end; at++) {
        const word = at < end ? known[ids[at]] : END;
        for (let order = 0, history = EMPTY_HISTORY; order < orders; order++) {
          if (order > 0) history = pair(this.histories, history, at - order < first ? START : known[ids[at - order]]);
          if (history === UNKNOWN) break;
          histories[(at + row) * orders + order] = history;
          grams[(at + row) * orders + order] = pair(this.grams, history, word);
        }
      }
    }
    return { offsets: withEnds, histories, grams };
  }
}
