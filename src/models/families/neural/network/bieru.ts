// BiERU (Li, Shao, Ji and Cambria, 2022) in its local-context form, with a text's sentences standing for utterances.
import type { Rows, Sequences } from "../../../../tensor/batches.ts";
import type { Tensor } from "../../../../tensor/graph.ts";
import { conv1d, dense, masked, maskedMax } from "../../../../tensor/layers.ts";
import { tanh } from "../../../../tensor/ops/activations.ts";
import { add, mul, sub } from "../../../../tensor/ops/arithmetic.ts";
import { matmul } from "../../../../tensor/ops/products.ts";
import { concat, reshape, reshapeLike, shift, slice } from "../../../../tensor/ops/shape.ts";
import { recurrent } from "../../../../tensor/recurrent.ts";
import type { TokenRows } from "../../../../text/token-rows.ts";
import { convolutions, type Masked } from "./layers.ts";
import { clipped } from "./vocabulary.ts";

const SENTENCE_ENDS = new Set([".", "!", "?", "…"]);
const WIDTHS = { words: 3, features: 5 };

/** Where each sentence of a row starts and ends. `ids` are 1 for a token that ends one. */
function sentencesOf({ offsets, ids }: Sequences, row: number): [number, number][] {
  const ends = ids.subarray(offsets[row], offsets[row + 1]);
  const sentences: [number, number][] = [];
  for (let start = 0, at = 0; at < ends.length; at++) {
    if (at + 1 < ends.length && !(ends[at] && !ends[at + 1])) continue;
    sentences.push([start, at + 1]);
    start = at + 1;
  }
  return sentences;
}

/** Also feeds the weights that average each sentence's words, in reading order and in reverse. */
export function withSentences(rows: Rows, { vocabulary, offsets, ids }: TokenRows, maxTokens: number): Rows {
  const ends = clipped({ offsets, ids: ids.map((id) => Number(SENTENCE_ENDS.has(vocabulary[id]))) }, maxTokens);
  return {
    ...rows,
    feed(batch) {
      const feeds = rows.feed(batch);
      const texts = Array.from(batch, (row) => sentencesOf(ends, row));
      const shape = [batch.length, Math.max(1, ...texts.map(({ length }) => length)), feeds.mask.shape[1]];
      const present = new Float32Array(shape[0] * shape[1]);
      const [forward, backward] = [texts, texts.map((sentences) => sentences.toReversed())].map((ordered) => {
        const data = new Float32Array(present.length * shape[2]);
        ordered.forEach((sentences, text) => {
          for (const [at, [start, end]] of sentences.entries()) {
            const place = text * shape[1] + at;
            data.fill(1 / (end - start), place * shape[2] + start, place * shape[2] + end);
            present[place] = 1;
          }
        });
        return { data, shape };
      });
      return { ...feeds, forward, backward, sentenceMask: { data: present, shape: shape.slice(0, 2) } };
    },
  };
}

/** The generalized neural tensor block: a bilinear form for each unit, of low rank plus a diagonal, and a linear one. */
function tensorBlock(pairs: Tensor, units: number, rank: number): Tensor {
  const products = mul(dense(pairs, "tensor.left", units * rank), dense(pairs, "tensor.right", units * rank));
  let total = dense(concat([pairs, mul(pairs, pairs)]), "tensor.linear", units);
  for (let at = 0; at < rank; at++) total = add(total, slice(products, -1, at * units, (at + 1) * units));
  return tanh(total);
}

/** Both directions share their weights, as in the authors' code. */
export function bieru(words: Masked, { units, rank }: { units: number; rank: number }): Tensor {
  const { graph } = words.x;
  const phrases = convolutions(words, "conv", units, [WIDTHS.words]);
  const mask = graph.input("sentenceMask", ["batch", "sentences"]);
  const directions = ["forward", "backward"].map((name) => {
    const utterances = matmul(graph.input(name, ["batch", "sentences", "length"]), phrases);
    // The first utterance is its own context.
    const before = add(shift(utterances, 1, 1), masked(utterances, sub(mask, shift(mask, 1, 1))));
    const composed = tensorBlock(concat([before, utterances]), units, rank);
    // The two-channel feature extractor: an LSTM along the utterances, and a convolution along each one's features.
    const convolved = conv1d(reshape(composed, ["utterances", units, 1]), "features", 1, WIDTHS.features);
    return maskedMax(concat([recurrent(composed, "lstm", "lstm", units), reshapeLike(convolved, composed)]), mask);
  });
  return concat(directions);
}
