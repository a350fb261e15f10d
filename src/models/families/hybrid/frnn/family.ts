// A kernel machine and a learned lexicon under a recurrent fuzzy network. See docs/papers/hho-frnn.md.

import { openClassifier } from "../../../../tensor/classifier.ts";
import type { RunOptions } from "../../../options.ts";
import type { Examples, Family, FitOptions } from "../../family.ts";
import { evidenceOf, fitWitnesses, openWitnesses, outOfFoldEvidence, type Witnesses } from "./evidence.ts";
import { type FuzzyData, fitFuzzy } from "./fit.ts";
import { type FuzzyNetwork, fuzzyLogits, readingRows } from "./network.ts";
import { type FrnnSettings, settingsSchema } from "./settings.ts";

export interface FrnnState {
  witnesses: Witnesses;
  network: FuzzyNetwork;
}

/** Everything below the fuzzy network, and what that network learns from. */
export async function gatherEvidence(examples: Examples, settings: FrnnSettings, options: FitOptions) {
  const witnesses = await fitWitnesses(examples, settings, options);
  const data: FuzzyData = {
    training: await outOfFoldEvidence(examples, settings, options),
    validation: options.validation && (await evidenceOf(witnesses, options.validation, settings.steps)),
    classes: examples.targets.classes,
  };
  return { witnesses, data };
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
    const { witnesses, data } = await gatherEvidence(examples, settings, options);
    options.onProgress?.({ stage: "Fitting the fuzzy rules", done: 0, total: 1 });
    const { network, epochs } = await fitFuzzy(data, settings, options.seed);
    return { state: { witnesses, network }, history: epochs };
  },

  async open({ witnesses, network }, options) {
    const { read } = await openWitnesses(witnesses, network.steps, options);
    const { run } = await openFuzzy(network, options);
    return { predict: async (inputs) => run(readingRows(await read(inputs), network)) };
  },
};
