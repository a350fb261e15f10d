// Random multimodel deep learning (Kowsari and others, 2018): networks of three kinds, each of a shape drawn at random.
import type { Random } from "../../../../math/random.ts";
import type { Graph, Tensor } from "../../../../tensor/graph.ts";
import { dense, maskedMax } from "../../../../tensor/layers.ts";
import { relu } from "../../../../tensor/ops/activations.ts";
import { recurrent } from "../../../../tensor/recurrent.ts";
import { stacked } from "../../neural/network/architectures.ts";
import { convolutions, type Masked, pooledPairs } from "../../neural/network/layers.ts";
import { sparseDense } from "../../neural/network/sparse-input.ts";
import type { RmdlSettings } from "./settings.ts";

/** The ranges that RMDL draws from. A CNN's layers are its parallel kernels. */
const KINDS = {
  dnn: { layers: [2, 8], units: [128, 1023] },
  rnn: { layers: [2, 5], units: [32, 127] },
  cnn: { layers: [3, 9], units: [128, 511] },
};
const OPTIMIZERS = ["rmsprop", "adagrad", "adam"] as const;
const RNN_DENSE = 256;
const CNN = { stages: 2, stageFilters: 128, stageWidth: 3, dense: [1024, 512] };

/** Plain data. */
export interface MemberShape {
  kind: keyof typeof KINDS;
  depth: number;
  width: number;
  cell: "gru" | "lstm";
  optimizer: (typeof OPTIMIZERS)[number];
}

export function drawShapes({ membersPerKind, mostLayers, widthShare }: RmdlSettings, random: Random): MemberShape[] {
  const between = (low: number, high: number) => low + random.below(high - low + 1);
  return (["dnn", "rnn", "cnn"] as const).flatMap((kind) =>
    Array.from({ length: membersPerKind }, () => {
      const { layers, units } = KINDS[kind];
      const depth = between(Math.min(layers[0], mostLayers), Math.min(layers[1], mostLayers));
      const width = Math.ceil(between(units[0], units[1]) * widthShare);
      return { kind, depth, width, cell: random.pick(["gru", "lstm"] as const), optimizer: random.pick(OPTIMIZERS) };
    }),
  );
}

/** What a member may read: the recipe's features, or the word pieces. */
export interface MemberInputs {
  columns: number;
  embed(graph: Graph): Masked;
}

/** A member's last hidden layer, [batch, units]. */
export function hiddenLayer(graph: Graph, shape: MemberShape, inputs: MemberInputs, settings: RmdlSettings): Tensor {
  const { kind, depth, width, cell } = shape;
  const narrowed = (units: number) => Math.ceil(units * settings.widthShare);
  if (kind === "dnn") {
    const first = sparseDense(graph, "hidden.0", inputs.columns, width);
    return stacked(first, depth, settings.dropout, (x, at) => relu(at ? dense(x, `hidden.${at}`, width) : x));
  }
  const words = inputs.embed(graph);
  if (kind === "rnn") {
    const states = stacked(words.x, depth, 0, (x, at) => recurrent(x, `${cell}.${at}`, cell, width));
    return relu(dense(maskedMax(states, words.mask), "hidden", narrowed(RNN_DENSE)));
  }
  const kernelWidths = Array.from({ length: depth }, (_, at) => at + 2);
  let top = { ...words, x: convolutions(words, "conv", width, kernelWidths) };
  for (let stage = 0; stage < CNN.stages; stage++) {
    const pooled = pooledPairs(top);
    top = { ...pooled, x: convolutions(pooled, `stage.${stage}`, narrowed(CNN.stageFilters), [CNN.stageWidth]) };
  }
  const layer = (x: Tensor, at: number) => relu(dense(x, `hidden.${at}`, narrowed(CNN.dense[at])));
  return stacked(maskedMax(top.x, top.mask), CNN.dense.length, settings.dropout, layer);
}
