// A trained LCF-ATEPC network at work: one run tags a batch of sentences, and a second judges the terms in it.

import { rowsToPredict } from "../../../encoders/frozen.ts";
import { type EncoderReference, openPretrained } from "../../../encoders/pretrained.ts";
import { transformer } from "../../../encoders/transformer.ts";
import { tuned } from "../../../encoders/tuning.ts";
import { argmax } from "../../../math/probability.ts";
import { sortedBatches } from "../../../tensor/batches.ts";
import { Graph } from "../../../tensor/graph.ts";
import { compile } from "../../../tensor/program.ts";
import type { Weights } from "../../../tensor/weights.ts";
import type { Aspect } from "../../contract.ts";
import type { RunOptions } from "../../options.ts";
import { bestTags } from "../chain.ts";
import type { AspectModel, Span } from "../contract.ts";
import { aspectAt, spansOf, TAG_COUNT, termsAmong } from "../spans.ts";
import { polarityLogits, tagLogits } from "./network.ts";
import { type Focus, feedTerms, type Passage, readPassages } from "./passages.ts";

export interface LcfState extends Focus {
  encoder: EncoderReference;
  /** The trained weights alone. The rest are read from the encoder. */
  weights: Weights;
  /** The tokens whose embeddings were trained. */
  words?: Int32Array;
}

const BATCH_CELLS = 1024;
const FREE_MOVES = new Float32Array(TAG_COUNT * TAG_COUNT);

/** A word's tag is that of its first piece. */
function taggedSpans({ words }: Passage, logits: Float32Array): Span[] {
  const scores = words.flatMap(({ piece }) => [...logits.subarray(piece * TAG_COUNT, (piece + 1) * TAG_COUNT)]);
  return spansOf(bestTags(Float32Array.from(scores), FREE_MOVES, words.length));
}

export async function openLcf(state: LcfState, classes: string[], options: RunOptions): Promise<AspectModel> {
  const { precision } = options;
  const encoder = tuned(await openPretrained(state.encoder, options), state.weights, state.words);
  const { width } = encoder.config;
  const encoded = transformer(new Graph("predict", state.weights), encoder, { precision });
  const encode = await compile([encoded, tagLogits(encoded)], options);
  const given = new Graph("predict", state.weights).input("states", ["batch", "length", width]);
  const classify = await compile([polarityLogits(given, classes.length)], options);

  async function read(texts: readonly string[], spansIn: typeof taggedSpans): Promise<Aspect[][]> {
    const { passages, windows } = readPassages(texts, encoder);
    const rows = rowsToPredict(windows, precision);
    const found = texts.map((): Aspect[] => []);
    for (const chosen of sortedBatches(rows, BATCH_CELLS)) {
      const feeds = rows.feed(chosen);
      const [count, length] = feeds.ids.shape;
      const [data, tags] = await encode.run(feeds);
      const batch = Array.from(chosen, (at) => passages[at]);
      const spans = batch.map((passage, at) => spansIn(passage, tags.subarray(at * length * TAG_COUNT)));
      const states = { data, shape: [count, length, width] };
      const [logits] = await classify.run({ states, ...feedTerms(batch, spans, length, state) });
      let term = 0;
      for (const [at, { row, words }] of batch.entries()) {
        for (const span of spans[at]) {
          const label = classes[argmax(logits, classes.length * term++, classes.length)];
          found[row].push(aspectAt(texts[row], words, span, label));
        }
      }
    }
    return found.map((aspects) => aspects.sort((a, b) => a.start - b.start));
  }

  return {
    native: true,
    find: (texts) => read(texts, taggedSpans),
    async judge(marked) {
      const texts = marked.map(({ text }) => text);
      const judged = await read(texts, ({ row, words }) => termsAmong(words, marked[row].aspects, classes));
      return marked.map(({ aspects }, row) =>
        aspects.map(({ start, end }) => judged[row].find((own) => own.start < end && own.end > start)?.label ?? ""),
      );
    },
  };
}
