// A BiLSTM over a frozen encoder's word vectors, weighted by TextBlob's word scores. See docs/papers/mpo-birnn.md.
import { type Network, openClassifier } from "../../../../tensor/classifier.ts";
import { dense, maskedMax } from "../../../../tensor/layers.ts";
import { relu } from "../../../../tensor/ops/activations.ts";
import { dropout } from "../../../../tensor/ops/dropout.ts";
import { bidirectional } from "../../../../tensor/recurrent.ts";
import type { Weights } from "../../../../tensor/weights.ts";
import type { Family, Inputs } from "../../family.ts";
import { fitNetwork } from "../../neural/network/training.ts";
import { type BirnnSettings, settingsSchema } from "./settings.ts";
import { weightedRows } from "./weighting.ts";
import { fitWordSpace, openWordSpace, type WordSpace } from "./word-vectors.ts";

/** All but the weights. */
interface Design {
  settings: BirnnSettings;
  space: WordSpace;
  classCount: number;
  multiLabel: boolean;
}

interface BirnnState extends Design {
  weights: Weights;
}

function logitsOf({ settings, classCount }: Design): Network {
  return (graph) => {
    const words = dropout(graph.input("words", ["batch", "length", settings.dimensions + 1]), settings.inputDropout);
    const mask = graph.input("mask", ["batch", "length"]);
    const pooled = relu(maskedMax(bidirectional(words, mask, "lstm", "lstm", settings.units), mask));
    return dense(dropout(pooled, settings.dropout), "output", classCount);
  };
}

export const family: Family<BirnnSettings, BirnnState> = {
  settings: settingsSchema,
  readsMatrix: false,
  native: true,
  incremental: true,
  multiLabel: true,
  wantsValidation: true,

  async fit(examples, settings, options) {
    const { previous } = options;
    const { classes, multiLabel } = examples.targets;
    const space = previous?.space ?? (await fitWordSpace(examples.inputs.tokens(), settings, options));
    const design = { settings, space, classCount: classes.length, multiLabel };
    const encode = await openWordSpace(space, options);
    const rowsOf = async (inputs: Inputs) => weightedRows(await encode(inputs.tokens(), { keep: true }), settings);
    const { weights, history } = await fitNetwork(logitsOf(design), rowsOf, examples, settings, options);
    return { state: { ...design, weights }, history };
  },

  async open(state, options) {
    const encode = await openWordSpace(state.space, options);
    const runner = await openClassifier(logitsOf(state), state, options);
    return { predict: async (inputs) => runner.run(weightedRows(await encode(inputs.tokens()), state.settings)) };
  },
};
