// Frozen word vectors: each word as a pretrained encoder reads it alone, reduced by PCA. Any word has one, so a network
// can use words that its training rows lacked.

import type { EncoderReference } from "../../../../encoders/pretrained.ts";
import { openVectors } from "../../../../encoders/vectors.ts";
import type { Projection } from "../../../../features/decomposition/projection.ts";
import { principalComponents, projectDense } from "../../../../features/decomposition/svd.ts";
import { type Matrix, stackRows, withProducts } from "../../../../tensor/matrices.ts";
import type { RunOptions } from "../../../options.ts";

const REMEMBERED_WORDS = 200_000;

/** Plain data. */
export interface PretrainedWords {
  encoder: EncoderReference;
  projection: Projection;
}

/** Finds the directions in which `words` differ most. */
export async function fitPretrainedWords(
  words: readonly string[],
  { encoder, dimensions }: { encoder: string; dimensions: number },
  options: RunOptions & { seed: number },
): Promise<PretrainedWords> {
  const { ofSentences, width, reference } = await openVectors(encoder, options);
  const vectors = stackRows(await ofSentences(words, { keep: true }), width);
  const { weights, bias } = await principalComponents(vectors, dimensions, { ...options, whiten: true });
  return { encoder: reference, projection: { weights, bias } };
}

/** Returns a function from words to their vectors, [words, dimensions]. */
export async function openPretrainedWords({ encoder, projection }: PretrainedWords, options: RunOptions) {
  const { ofSentences, width } = await openVectors(encoder, options);
  const dimensions = projection.bias.length;
  let remembered = new Map<string, Float32Array>();
  return async (words: readonly string[]): Promise<Matrix> => {
    // Replaced rather than cleared, since another call may still be reading it.
    if (remembered.size > REMEMBERED_WORDS) remembered = new Map();
    const known = remembered;
    const fresh = words.filter((word) => !known.has(word));
    if (fresh.length > 0) {
      const vectors = stackRows(await ofSentences(fresh), width);
      const { data } = await withProducts(options, (products) => projectDense(vectors, projection, products));
      for (const [at, word] of fresh.entries()) known.set(word, data.subarray(at * dimensions, (at + 1) * dimensions));
    }
    return stackRows(
      words.map((word) => known.get(word) as Float32Array),
      dimensions,
    );
  };
}
