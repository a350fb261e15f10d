// A text's words as vectors, [batch, length, dimensions]: learned with the network, or frozen from a pretrained encoder.

import { type Rows, sequenceRows } from "../../../../tensor/batches.ts";
import type { Graph, Tensor } from "../../../../tensor/graph.ts";
import { mul } from "../../../../tensor/ops/arithmetic.ts";
import { dropout } from "../../../../tensor/ops/dropout.ts";
import { gather } from "../../../../tensor/ops/shape.ts";
import { uniform } from "../../../../tensor/weights.ts";
import type { TokenRows } from "../../../../text/token-rows.ts";
import type { RunOptions } from "../../../options.ts";
import type { Masked } from "./layers.ts";
import type { PretrainedWords } from "./pretrained-words.ts";
import type { WordSettings } from "./settings.ts";
import { clipped, fitVocabulary, inverseDocumentFrequencies, numberingBy } from "./vocabulary.ts";

/** Plain data. */
export type WordState = { vocabulary: string[]; idf?: Float32Array } | PretrainedWords;

export interface WordInput {
  rows(tokens: TokenRows): Promise<Rows>;
  /** The vectors of the rows fed, after spatial dropout. */
  embed(graph: Graph): Masked;
}

/** The table that `rows` feeds the ids of. */
type WordTable = Pick<WordInput, "rows"> & { table(graph: Graph): Tensor };

export async function fitWords(
  tokens: TokenRows,
  { encoder, dimensions, vocabulary, minCount, tfidf }: WordSettings,
  options: RunOptions & { seed: number },
): Promise<WordState> {
  if (encoder === undefined) {
    const words = fitVocabulary(tokens, vocabulary, minCount);
    return { vocabulary: words, idf: tfidf ? inverseDocumentFrequencies(tokens, words) : undefined };
  }
  const { fitPretrainedWords } = await import("./pretrained-words.ts");
  return fitPretrainedWords(fitVocabulary(tokens, vocabulary, 1), { encoder, dimensions }, options);
}

function learnedTable(vocabulary: string[], { dimensions, maxTokens }: WordSettings): WordTable {
  const numbered = numberingBy(vocabulary);
  return {
    rows: async (tokens) => sequenceRows(clipped(numbered(tokens), maxTokens)),
    table: (graph) => graph.table("words", [vocabulary.length + 1, dimensions], uniform(0.05)),
  };
}

async function frozenTable(state: PretrainedWords, settings: WordSettings, options: RunOptions): Promise<WordTable> {
  const { openPretrainedWords } = await import("./pretrained-words.ts");
  const vectorsOf = await openPretrainedWords(state, options);
  return {
    async rows(tokens) {
      const rows = sequenceRows(clipped(tokens, settings.maxTokens));
      // Padding looks up row 0, even where no text has a token.
      const wordVectors = await vectorsOf(tokens.vocabulary.length > 0 ? tokens.vocabulary : [""]);
      return { ...rows, feed: (batch) => ({ ...rows.feed(batch), wordVectors }) };
    },
    table: (graph) => graph.input("wordVectors", ["words", settings.dimensions]),
  };
}

export async function openWords(state: WordState, settings: WordSettings, options: RunOptions): Promise<WordInput> {
  const { rows, table } =
    "vocabulary" in state ? learnedTable(state.vocabulary, settings) : await frozenTable(state, settings, options);
  return {
    rows,
    embed(graph) {
      const ids = graph.input("ids", ["batch", "length"], "int32");
      const plain = gather(table(graph), ids);
      const vectors =
        "idf" in state && state.idf ? mul(plain, gather(graph.constant(state.idf, [state.idf.length, 1]), ids)) : plain;
      const x = dropout(vectors, settings.spatialDropout, ["batch", 1, settings.dimensions]);
      return { x, mask: graph.input("mask", ["batch", "length"]) };
    },
  };
}
