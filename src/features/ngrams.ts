// Counts n-grams without building a string for any. Each n-gram is a node of a trie: the symbols come first, and
// every longer one is the pair of its prefix's node and its last symbol.
import { InputError } from "../base/errors.ts";
import { PairTable } from "../math/pair-table.ts";
import { allocateSparse, type SparseMatrix } from "../math/sparse.ts";
import type { TokenRows } from "../text/token-rows.ts";

const MOST_ENTRIES = 2 ** 31 - 1;

/** The shortest and the longest n-gram. */
export type NgramRange = [number, number];

export interface StoredTrie {
  symbols: string[];
  pairs: Int32Array;
}

/** Room that is never written to is never backed by memory, so a loose bound costs nothing. */
function allocateCounts(rows: number, mostEntries: number): SparseMatrix {
  if (mostEntries > MOST_ENTRIES) {
    throw new InputError("These texts hold over two billion n-grams. Use fewer rows, or shorter n-grams.");
  }
  return allocateSparse(rows, 0, mostEntries);
}

export class NgramTrie {
  /** Where in the counts each node was last put. An entry is trusted only if the counts agree, so none is reset. */
  private placeOf = new Int32Array(0);

  private constructor(
    private readonly symbols: string[],
    private readonly table: PairTable,
    /** Absent while the trie still grows. */
    private readonly symbolIds?: Map<string, number>,
  ) {}

  /** A trie that takes in every n-gram of the one set of sequences that it then counts. */
  static growing({ vocabulary, ids }: TokenRows, [, longest]: NgramRange): NgramTrie {
    return new NgramTrie(vocabulary, new PairTable(longest > 1 ? Math.min(ids.length / 3, 2 ** 22) : 0));
  }

  /** A trie that skips the n-grams it does not know. */
  static open({ symbols, pairs }: StoredTrie): NgramTrie {
    const symbolIds = new Map<string, number>();
    for (let id = 0; id < symbols.length; id++) symbolIds.set(symbols[id], id);
    return new NgramTrie(symbols, PairTable.of(pairs), symbolIds);
  }

  get size(): number {
    return this.symbols.length + this.table.size;
  }

  /** One row per sequence and one column per node. */
  count(sequences: TokenRows, [shortest, longest]: NgramRange): SparseMatrix {
    const { table, symbolIds } = this;
    const growing = !symbolIds;
    const ids = growing ? sequences.ids : renumbered(sequences, symbolIds);
    const counts = allocateCounts(sequences.offsets.length - 1, ids.length * (longest - shortest + 1));
    const mostNodes = this.size + (growing ? ids.length * (longest - 1) : 0);
    if (this.placeOf.length < mostNodes) this.placeOf = new Int32Array(mostNodes);

    const { placeOf } = this;
    const { indices, values } = counts;
    const firstPair = this.symbols.length;
    let next = 0;
    for (let row = 0; row < counts.rows; row++) {
      const rowStart = next;
      const end = sequences.offsets[row + 1];
      for (let start = sequences.offsets[row]; start < end; start++) {
        for (let node = ids[start], length = 1; node >= 0; length++) {
          if (length >= shortest) {
            const place = placeOf[node];
            if (place >= rowStart && place < next && indices[place] === node) values[place]++;
            else {
              placeOf[node] = next;
              indices[next] = node;
              values[next++] = 1;
            }
          }
          if (length === longest || start + length === end) break;
          const pair = growing ? table.add(node, ids[start + length]) : table.find(node, ids[start + length]);
          node = pair < 0 ? -1 : firstPair + pair;
        }
      }
      counts.offsets[row + 1] = next;
    }
    return { ...counts, columns: this.size };
  }

  /** Adds up, for each text, the rows of `perToken` that its tokens name. */
  sumOverTokens({ offsets, ids }: TokenRows, perToken: SparseMatrix): SparseMatrix {
    let mostEntries = 0;
    for (let at = 0; at < ids.length; at++) mostEntries += perToken.offsets[ids[at] + 1] - perToken.offsets[ids[at]];
    const sums = allocateCounts(offsets.length - 1, mostEntries);
    const { placeOf } = this;
    const { indices, values } = sums;
    let next = 0;
    for (let row = 0; row < sums.rows; row++) {
      const rowStart = next;
      for (let at = offsets[row]; at < offsets[row + 1]; at++) {
        for (let entry = perToken.offsets[ids[at]], end = perToken.offsets[ids[at] + 1]; entry < end; entry++) {
          const node = perToken.indices[entry];
          const place = placeOf[node];
          if (place >= rowStart && place < next && indices[place] === node) values[place] += perToken.values[entry];
          else {
            placeOf[node] = next;
            indices[next] = node;
            values[next++] = perToken.values[entry];
          }
        }
      }
      sums.offsets[row + 1] = next;
    }
    return { ...sums, columns: this.size };
  }

  /** The trie cut down to the nodes with a column and those that lead to them, and each remaining node's column. */
  store(columnOf: Int32Array): { trie: StoredTrie; columnOf: Int32Array } {
    const pairs = this.table.pairs();
    const firstPair = this.symbols.length;
    const needed = new Uint8Array(this.size);
    for (let node = this.size - 1; node >= 0; node--) {
      if (columnOf[node] >= 0) needed[node] = 1;
      if (!needed[node] || node < firstPair) continue;
      needed[pairs[2 * (node - firstPair)]] = 1;
      needed[pairs[2 * (node - firstPair) + 1]] = 1;
    }
    const newIds = new Int32Array(this.size);
    const keptColumns = new Int32Array(this.size);
    let [nodes, pairValues] = [0, 0];
    for (let node = 0; node < newIds.length; node++) {
      if (!needed[node]) continue;
      keptColumns[nodes] = columnOf[node];
      newIds[node] = nodes++;
      if (node < firstPair) continue;
      pairs[pairValues++] = newIds[pairs[2 * (node - firstPair)]];
      pairs[pairValues++] = newIds[pairs[2 * (node - firstPair) + 1]];
    }
    return {
      trie: { symbols: this.symbols.filter((_, id) => needed[id]), pairs: pairs.subarray(0, pairValues) },
      columnOf: keptColumns.subarray(0, nodes),
    };
  }
}

/** The sequences' ids as `symbolIds` numbers them, -1 where it has none. */
export function renumbered({ vocabulary, ids }: TokenRows, symbolIds: Map<string, number>): Int32Array {
  const known = new Int32Array(vocabulary.length);
  for (let id = 0; id < known.length; id++) known[id] = symbolIds.get(vocabulary[id]) ?? -1;
  const result = new Int32Array(ids.length);
  for (let at = 0; at < ids.length; at++) result[at] = known[ids[at]];
  return result;
}
