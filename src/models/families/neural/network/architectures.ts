// Each architecture maps its input to the last hidden layer, [batch, width]. See docs/neural-networks.md.
import type { Tensor } from "../../../../tensor/graph.ts";
import { dense, maskedMax, maskedMean } from "../../../../tensor/layers.ts";
import { relu } from "../../../../tensor/ops/activations.ts";
import { dropout } from "../../../../tensor/ops/dropout.ts";
import { concat } from "../../../../tensor/ops/shape.ts";
import { bidirectional, lastState, recurrent } from "../../../../tensor/recurrent.ts";
import { bieru } from "./bieru.ts";
import { attended, convolutions, type Masked, pooledPairs } from "./layers.ts";
import type { SequenceSettings } from "./settings.ts";

const DCNN_WIDTH = 3;

/** Applies `layer` `count` times, with dropout between. */
export function stacked(x: Tensor, count: number, rate: number, layer: (x: Tensor, depth: number) => Tensor): Tensor {
  let hidden = x;
  for (let depth = 0; depth < count; depth++) hidden = layer(depth ? dropout(hidden, rate) : hidden, depth);
  return hidden;
}

export function readSequence(words: Masked, settings: SequenceSettings): Tensor {
  const { x, mask } = words;
  switch (settings.architecture) {
    case "lstm":
    case "gru": {
      const { architecture: cell, units } = settings;
      const layer = (below: Tensor, depth: number) => recurrent(below, `${cell}.${depth}`, cell, units);
      return lastState(stacked(x, settings.layers, settings.dropout, layer), mask);
    }
    case "bilstm": {
      const layer = (below: Tensor, depth: number) =>
        bidirectional(below, mask, `lstm.${depth}`, "lstm", settings.units);
      return maskedMax(stacked(x, settings.layers, settings.dropout, layer), mask);
    }
    case "lstm-rnn":
      return lastState(recurrent(recurrent(x, "lstm", "lstm", settings.units), "rnn", "rnn", settings.units), mask);
    case "cnn":
      return maskedMax(convolutions(words, "conv", settings.filters, settings.widths), mask);
    case "dcnn": {
      let top = words;
      for (let depth = 0; depth < settings.layers; depth++) {
        const below = depth ? pooledPairs(top) : top;
        top = { ...below, x: convolutions(below, `conv.${depth}`, settings.filters, [DCNN_WIDTH]) };
      }
      return relu(dense(maskedMax(top.x, top.mask), "hidden", settings.units));
    }
    case "cnn-lstm": {
      const phrases = pooledPairs({ x: convolutions(words, "conv", settings.filters, settings.widths), mask });
      return lastState(recurrent(phrases.x, "lstm", "lstm", settings.units), phrases.mask);
    }
    case "bieru":
      return bieru(words, settings);
    case "abcdm": {
      const pooled = (["lstm", "gru"] as const).flatMap((cell) => {
        const states = attended({ x: bidirectional(x, mask, cell, cell, settings.units), mask }, `${cell}.attention`);
        const found = convolutions({ x: states, mask }, `${cell}.conv`, settings.filters, settings.widths);
        return [maskedMax(found, mask), maskedMean(found, mask)];
      });
      return relu(dense(concat(pooled), "hidden", settings.units));
    }
  }
}
