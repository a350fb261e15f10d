// A text's words as vectors, [batch, length, dimensions]: learned with the network, or frozen from a pretrained encoder.
import { type Rows, sequenceRows } from "../../tensor/batches.ts";
import type { Graph } from "../../tensor/graph.ts";
import { dropout } from "../../tensor/ops/dropout.ts";
import { gather } from "../../tensor/ops/shape.ts";
import { uniform } from "../../tensor/weights.ts";
import type { TokenRows } from "../../text/token-rows.ts";
import type { Masked } from "./layers.ts";
import type { WordSettings } from "./settings.ts";
import { clipped, fitVocabulary, numberingBy } from "./vocabulary.ts";

/** Plain data. */
export type WordState = { vocabulary: string[] };

export interface WordInput {
  rows(tokens: TokenRows): Promise<Rows>;
  /** The vectors of the rows fed, after spatial dropout. */
  embed(graph: Graph): Masked;
}

export async function fitWords(tokens: TokenRows, settings: WordSettings): Promise<WordState> {
  return { vocabulary: fitVocabulary(tokens, settings.vocabulary, settings.minCount) };
}

export async function openWords(state: WordState, settings: WordSettings): Promise<WordInput> {
  const { dimensions, maxTokens, spatialDropout } = settings;
  const numbered = numberingBy(state.vocabulary);
  return {
    rows: async (tokens) => sequenceRows(clipped(numbered(tokens), maxTokens)),
    embed(graph) {
      const table = graph.table("words", [state.vocabulary.length + 1, dimensions], uniform(0.05));
      const x = gather(table, graph.input("ids", ["batch", "length"], "int32"));
      return {
        x: dropout(x, spatialDropout, ["batch", 1, dimensions]),
        mask: graph.input("mask", ["batch", "length"]),
      };
    },
  };
}
