// A kernel machine and a learned lexicon under a recurrent fuzzy network. See docs/papers/hho-frnn.md.

import { openClassifier } from "../../../../tensor/classifier.ts";
import type { RunOptions } from "../../../options.ts";
import type { Examples, Family, FitOptions } from "../../family.ts";
import { type FuzzyData, fitFuzzy } from "./fit.ts";
import { type FuzzyNetwork, fuzzyLogits, readingRows } from "./network.ts";
import { type FrnnSettings, settingsSchema } from "./settings.ts";
import { type BaseModels, fitBaseModels, metaFeaturesOf, openBaseModels, outOfFoldMetaFeatures } from "./stacking.ts";

export interface FrnnState {
  /** Under their name in model files. */
  baseModels: BaseModels;
  network: FuzzyNetwork;
}

/** Everything below the fuzzy network, and what that network learns from. */
export async function fitStack(examples: Examples, settings: FrnnSettings, options: FitOptions) {
  const baseModels = await fitBaseModels(examples, settings, options);
  const data: FuzzyData = {
    training: await outOfFoldMetaFeatures(examples, baseModels, settings, options),
    validation: options.validation && (await metaFeaturesOf(baseModels, options.validation, settings.steps)),
    classes: examples.targets.classes,
  };
  return { baseModels, data };
}

export function openFuzzy(network: FuzzyNetwork, options: RunOptions) {
  return openClassifier((graph) => fuzzyLogits(graph, network), { ...network, multiLabel: false }, options);
}

export const family: Family<FrnnSettings, FrnnState> = {
  settings: settingsSchema,
  readsMatrix: true,
  native: true,
  incremental: false,
  multiLabel: false,
  wantsValidation: true,

  async fit(examples, settings, options) {
    const { baseModels, data } = await fitStack(examples, settings, options);
    options.onProgress?.({ stage: "Fitting the fuzzy rules", done: 0, total: 1 });
    const { network, epochs } = await fitFuzzy(data, settings, options.seed);
    return { state: { baseModels, network }, history: epochs };
  },

  async open({ baseModels, network }, options) {
    const { read } = await openBaseModels(baseModels, network.steps, options);
    const { run } = await openFuzzy(network, options);
    return { predict: async (inputs) => run(readingRows(await read(inputs), network)) };
  },
};
