// Which of an encoder's weights are trained, and the encoder that results.
import { feedTable } from "../tensor/batches.ts";
import type { Weights } from "../tensor/weights.ts";
import { mergeAdapter } from "./adapters.ts";
import type { Pretrained } from "./pretrained.ts";

export const WORD_TABLE = "embeddings.word_embeddings.weight";

export interface Tuning {
  /** How many layers are trained, from the top. */
  layers: number;
  /** Above 0, those layers stay frozen and adapters of this rank are trained beside them. */
  rank?: number;
  /** Given when the embeddings are trained too: every token that training and validation will read. */
  words?: Int32Array;
  dropout: number;
}

/** The distinct tokens of some sequences, in order. */
export function distinctTokens(encoder: Pretrained, ...sequences: (Int32Array | undefined)[]): Int32Array {
  const used = new Uint8Array(encoder.config.vocabulary);
  for (const ids of sequences) for (const id of ids ?? []) used[id] = 1;
  return Int32Array.from(used.keys()).filter((id) => used[id]);
}

/** Those words' rows of the embedding table. */
export function pickRows(encoder: Pretrained, words: Int32Array): Float32Array {
  return feedTable(encoder.read(WORD_TABLE), encoder.config.width, words).data;
}

/** The encoder with trained weights in place of its own. `words` is that of the `Tuning` they were trained under. */
export function tuned(encoder: Pretrained, weights: Weights, words?: Int32Array): Pretrained {
  const { width } = encoder.config;
  function read(name: string): Float32Array {
    if (name !== WORD_TABLE) {
      return mergeAdapter(weights[name]?.slice() ?? encoder.read(name), name.replace(/\.weight$/, ""), weights);
    }
    const table = encoder.read(name);
    words?.forEach((word, row) => {
      table.set(weights[name].subarray(row * width, (row + 1) * width), word * width);
    });
    return table;
  }
  return { ...encoder, read, readRow: undefined };
}
