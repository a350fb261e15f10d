// What word and character n-grams share: choosing the terms, and weighting their counts.
import * as z from "zod";
import { InputError } from "../base/errors.ts";
import { columnCounts, entryCount, type SparseMatrix } from "../math/sparse.ts";
import type { TokenRows } from "../text/token-rows.ts";
import type { FeatureType } from "./feature.ts";
import { type NgramRange, NgramTrie, type StoredTrie } from "./ngrams.ts";
import { scaleRowsToUnit } from "./scaling.ts";
import { topColumns } from "./selection.ts";

const LONGEST_NGRAM = 8;

const length = z.int().min(1).max(LONGEST_NGRAM);
const termSettings = (ngrams: NgramRange) =>
  z.strictObject({
    ngrams: z
      .tuple([length, length])
      .refine(([shortest, longest]) => shortest <= longest, "the shortest length comes first")
      .default(ngrams),
    weighting: z.enum(["count", "binary", "log", "tfidf", "log-tfidf", "augmented-tfidf"]).default("tfidf"),
    minDocuments: z.int().min(1).default(1),
    /** Keeps only the most frequent. */
    maxTerms: z.int().min(1).optional(),
  });

type TermSettings = z.infer<ReturnType<typeof termSettings>>;

export interface TermState extends Pick<TermSettings, "ngrams" | "weighting"> {
  trie: StoredTrie;
  /** Per node of the trie; -1 for one that is no term. */
  columnOf: Int32Array;
  columns: number;
  /** Per column. Empty unless the weighting uses it. */
  idf: Float32Array;
}

/** How a type of term is read from tokens. */
interface TermUnit {
  defaultRange: NgramRange;
  /** The sequences whose n-grams are the terms. */
  sequences(tokens: TokenRows): TokenRows;
  /** From the counts of each sequence to those of each text. */
  perText(counts: SparseMatrix, tokens: TokenRows, trie: NgramTrie): SparseMatrix;
}

export function termFeature(unit: TermUnit): FeatureType<TermSettings, TermState> {
  return {
    settings: termSettings(unit.defaultRange),
    derived: false,
    native: false,

    async fit(inputs, _targets, settings) {
      const { ngrams, weighting } = settings;
      const tokens = inputs.tokens();
      const sequences = unit.sequences(tokens);
      const trie = NgramTrie.growing(sequences, ngrams);
      const counts = unit.perText(trie.count(sequences, ngrams), tokens, trie);
      const terms = chooseTerms(counts, settings);
      const matrix = weigh(counts, { ...terms, weighting });
      return { state: { ngrams, weighting, ...terms, ...trie.store(terms.columnOf) }, matrix };
    },

    async open(state) {
      const trie = NgramTrie.open(state.trie);
      return (inputs) => {
        const tokens = inputs.tokens();
        return weigh(unit.perText(trie.count(unit.sequences(tokens), state.ngrams), tokens, trie), state);
      };
    },
  };
}

function chooseTerms(counts: SparseMatrix, { minDocuments, maxTerms, weighting }: TermSettings) {
  let documents: Int32Array = columnCounts(counts);
  for (let node = 0; node < documents.length; node++) if (documents[node] < minDocuments) documents[node] = 0;
  if (maxTerms) documents = keepMostFrequent(counts, documents, maxTerms);

  const columnOf = new Int32Array(documents.length);
  const idf = new Float32Array(weighting.endsWith("tfidf") ? documents.length : 0);
  // scikit-learn's smoothed form adds one to each count and to the result.
  const smoothing = weighting === "augmented-tfidf" ? 0 : 1;
  let columns = 0;
  for (let node = 0; node < documents.length; node++) {
    columnOf[node] = documents[node] ? columns++ : -1;
    if (!documents[node] || !idf.length) continue;
    idf[columns - 1] = Math.log((counts.rows + smoothing) / (documents[node] + smoothing)) + smoothing;
  }
  if (columns === 0) {
    throw new InputError(
      `After cleaning, no term occurs in ${minDocuments} or more of the training texts. Check the text column, or ease the recipe's "clean", "ngrams" or "minDocuments".`,
    );
  }
  return { columnOf, columns, idf: idf.subarray(0, columns) };
}

/** `documents`, with 0 for all but the most frequent terms. */
function keepMostFrequent(counts: SparseMatrix, documents: Int32Array, most: number): Int32Array {
  const totals = new Float64Array(documents.length);
  for (let entry = 0, end = entryCount(counts); entry < end; entry++) {
    if (documents[counts.indices[entry]]) totals[counts.indices[entry]] += counts.values[entry];
  }
  const kept = new Int32Array(documents.length);
  for (const node of topColumns(totals, most)) kept[node] = documents[node];
  return kept;
}

/** Turns counts by node into weights by column, in place. */
function weigh(counts: SparseMatrix, terms: Omit<TermState, "trie" | "ngrams">): SparseMatrix {
  const { rows, offsets, indices, values } = counts;
  const { columnOf, columns, idf, weighting } = terms;
  let next = 0;
  for (let row = 0, entry = 0; row < rows; row++) {
    const rowStart = next;
    for (const end = offsets[row + 1]; entry < end; entry++) {
      const column = columnOf[indices[entry]];
      if (column < 0) continue;
      indices[next] = column;
      values[next++] = values[entry];
    }
    offsets[row + 1] = next;
    if (weighting === "augmented-tfidf") augment(values, rowStart, next);
  }
  if (weighting === "binary") values.fill(1, 0, next);
  if (weighting === "log") for (let at = 0; at < next; at++) values[at] = Math.log1p(values[at]);
  if (weighting === "log-tfidf")
    for (let at = 0; at < next; at++) if (values[at] > 1) values[at] = 1 + Math.log(values[at]);
  if (idf.length) for (let at = 0; at < next; at++) values[at] *= idf[indices[at]];

  const matrix = { rows, columns, offsets, indices: indices.subarray(0, next), values: values.subarray(0, next) };
  if (weighting === "tfidf" || weighting === "log-tfidf") scaleRowsToUnit(matrix);
  return matrix;
}

function augment(counts: Float32Array, start: number, end: number): void {
  let most = 0;
  for (let at = start; at < end; at++) most = Math.max(most, counts[at]);
  for (let at = start; at < end; at++) counts[at] = 0.5 + (0.5 * counts[at]) / most;
}
