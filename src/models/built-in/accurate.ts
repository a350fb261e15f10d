// The built-in model where it is sure, and our own adapters over a hub encoder elsewhere.
import { readFileSync } from "node:fs";
import { readModelFile } from "../../base/model-file.ts";
import { once } from "../../base/once.ts";
import { packageFile } from "../../base/package.ts";
import type { Model, ModelInfo } from "../contract.ts";
import type { FinetuneState } from "../families/neural/finetune/family.ts";
import type { RunOptions } from "../options.ts";
import { predictionsOf } from "../predictions.ts";
import { TRANSFORMERS, type TransformerName } from "./accurate-cost.ts";
import { cascade, type SecondReader } from "./cascade.ts";
import { builtInSentiment } from "./sentiment.ts";

/** A fine-tuned model whose weights are rounded to bytes, which makes it a quarter of the size. */
export interface AdapterFile extends Omit<FinetuneState, "weights"> {
  weights: Record<string, { steps: Int8Array; step: number }>;
}

export function readAdapters(name: TransformerName): FinetuneState {
  const file = readModelFile<AdapterFile>(packageFile(`assets/accurate/${name}.tm`));
  const weights = Object.entries(file.weights).map(([weight, { steps, step }]) => [
    weight,
    new Float32Array(steps).map((count) => count * step),
  ]);
  return { ...file, weights: Object.fromEntries(weights) };
}

/** Each encoder is fetched and loaded when a text first needs it. */
export function openAccurate(options: RunOptions): Model {
  const info: ModelInfo = JSON.parse(readFileSync(packageFile("assets/accurate/card.json"), "utf8"));
  // The adapters were trained over 8-bit weights, which a GPU runs no faster.
  const precision = options.precision ?? ((options.device ?? "cpu") === "cpu" ? "int8" : "fp32");
  const [english, multilingual] = (["english", "multilingual"] as const).map((name): SecondReader => {
    const classifier = once(async () => {
      const { openFinetuned } = await import("../families/neural/finetune/family.ts");
      return openFinetuned(readAdapters(name), { ...options, precision });
    });
    const predict = async (texts: string[]) => predictionsOf({ info }, texts, await (await classifier())(texts));
    return { sure: TRANSFORMERS[name].sure, fastShare: TRANSFORMERS[name].fastShare, predict };
  });
  const readers = new Map(info.languages.map((language) => [language, language === "en" ? english : multilingual]));
  return cascade(info, builtInSentiment().asModel(), (language) => readers.get(language));
}
