// Each word as a frozen encoder reads it within its text, reduced by PCA.

import type { EncoderReference } from "../../../../encoders/pretrained.ts";
import { openVectors, type VectorOptions, type Vectors } from "../../../../encoders/vectors.ts";
import type { Projection } from "../../../../features/decomposition/projection.ts";
import { principalComponents, projectDense } from "../../../../features/decomposition/svd.ts";
import { type Matrix, matrixOf, withProducts } from "../../../../tensor/matrices.ts";
import type { TokenRows } from "../../../../text/token-rows.ts";
import type { RunOptions } from "../../../options.ts";
import { clipped } from "../../neural/network/vocabulary.ts";
import type { BirnnSettings } from "./settings.ts";

/** About this many words are enough to find the principal components. */
const SAMPLE_WORDS = 20_000;
/** Texts whose vectors are held at full width at one time. */
const CHUNK = 512;

/** Plain data. */
export interface WordSpace {
  encoder: EncoderReference;
  projection: Projection;
  maxTokens: number;
}

export interface EncodedWords {
  /** By text. */
  words: string[][];
  /** [words, dimensions], one text after another. */
  vectors: Matrix;
}

// The trials of a search fit the same rows again and again. These last only as long as the rows and the model do.
const encoders = new WeakMap<EncoderReference, Vectors>();
const spaces = new WeakMap<TokenRows, { key: string; space: WordSpace }>();
const encodings = new WeakMap<TokenRows, { space: WordSpace; encoded: EncodedWords }>();

export function wordsByText(tokens: TokenRows, maxTokens: number): string[][] {
  const { offsets, ids } = clipped(tokens, maxTokens);
  return Array.from(offsets.subarray(1), (end, row) =>
    Array.from(ids.subarray(offsets[row], end), (id) => tokens.vocabulary[id]),
  );
}

function joined(parts: readonly Float32Array[], width: number): Matrix {
  const data = new Float32Array(parts.reduce((size, part) => size + part.length, 0));
  let start = 0;
  for (const part of parts) {
    data.set(part, start);
    start += part.length;
  }
  return matrixOf(data, width);
}

/** Scales all components alike, to a mean variance of 1. Whitening would lift the faintest, which are mostly noise. */
async function fitProjection(sample: Matrix, dimensions: number, options: RunOptions & { seed: number }) {
  const { weights, bias, singularValues } = await principalComponents(sample, dimensions, options);
  const scale = Math.sqrt(sample.shape[0] * dimensions) / Math.hypot(...singularValues);
  const scaled = (values: Float32Array) => values.map((value) => (Number.isFinite(scale) ? value * scale : 0));
  return { weights: scaled(weights), bias: scaled(bias) };
}

export async function fitWordSpace(
  tokens: TokenRows,
  { encoder, dimensions, maxTokens }: BirnnSettings,
  options: RunOptions & { seed: number },
): Promise<WordSpace> {
  const key = JSON.stringify([encoder, dimensions, maxTokens, options.seed, options.precision]);
  const known = spaces.get(tokens);
  if (known?.key === key) return known.space;
  const vectors = await openVectors(encoder, options);
  const stride = Math.ceil(tokens.ids.length / SAMPLE_WORDS) || 1;
  const texts = wordsByText(tokens, maxTokens).filter((_, row) => row % stride === 0);
  const sample = joined(await vectors.ofWords(texts, { keep: true }), vectors.width);
  const space = { encoder: vectors.reference, projection: await fitProjection(sample, dimensions, options), maxTokens };
  encoders.set(space.encoder, vectors);
  spaces.set(tokens, { key, space });
  return space;
}

export async function openWordSpace(space: WordSpace, options: RunOptions) {
  const { ofWords, width } = encoders.get(space.encoder) ?? (await openVectors(space.encoder, options));
  return async (tokens: TokenRows, vectorOptions?: VectorOptions): Promise<EncodedWords> => {
    const known = encodings.get(tokens);
    if (known?.space === space) return known.encoded;
    const words = wordsByText(tokens, space.maxTokens);
    const parts: Float32Array[] = [];
    await withProducts(options, async (products) => {
      for (let done = 0; done < words.length; done += CHUNK) {
        if (vectorOptions?.keep) options.onProgress?.({ stage: "Encoding texts", done, total: words.length });
        const wide = joined(await ofWords(words.slice(done, done + CHUNK), vectorOptions), width);
        if (wide.data.length > 0) parts.push((await projectDense(wide, space.projection, products)).data);
      }
    });
    const encoded = { words, vectors: joined(parts, space.projection.bias.length) };
    encodings.set(tokens, { space, encoded });
    return encoded;
  };
}
