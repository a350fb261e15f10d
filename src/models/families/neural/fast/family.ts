import * as z from "zod";
import { sigmoid, softmaxRows } from "../../../../math/probability.ts";
import type { Family, Inputs } from "../../family.ts";
import { CHANNEL_STEP, type FastState } from "./layout.ts";
import { FastNetwork } from "./network.ts";
import { readVectors } from "./vectors-file.ts";

const settings = z.strictObject({
  channels: z.int().positive().max(1024).multipleOf(CHANNEL_STEP).default(32),
  embeddingSize: z.int().min(1).max(1024).default(32),
  hiddenUnits: z.int().min(1).max(4096).default(96),
  dropout: z.number().min(0).lt(1).default(0.15),
  maxWords: z.int().min(100).default(40_000),
  minCount: z.int().min(1).default(2),
  epochs: z.int().min(1).default(5),
  batchSize: z.int().min(1).default(64),
  learningRate: z.number().positive().default(0.004),
  /** The path of pretrained word vectors, as text. */
  vectors: z.string().optional(),
});

export const family: Family<z.infer<typeof settings>, FastState> = {
  settings,
  readsMatrix: false,
  // It trains on ONNX Runtime, but scores without it.
  native: false,
  incremental: false,
  multiLabel: true,
  wantsValidation: true,

  async fit(examples, settings, options) {
    const { trainFast } = await import("./train.ts");
    const vectors = settings.vectors ? await readVectors(settings.vectors, settings.maxWords) : undefined;
    return trainFast(examples, settings, options, { vectors });
  },

  async open(state) {
    const network = new FastNetwork(state);
    const predictSync = ({ texts }: Inputs) => {
      const logits = network.logitsOf(texts);
      return state.multiLabel ? logits.map(sigmoid) : softmaxRows(logits, state.bias.length);
    };
    return { predictSync, predict: async (inputs) => predictSync(inputs) };
  },
};
