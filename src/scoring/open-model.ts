import { statSync } from "node:fs";
import { InputError } from "../base/errors.ts";
import { readModelFile } from "../base/model-file.ts";
import { builtInSentiment } from "../models/built-in/sentiment.ts";
import type { Model } from "../models/contract.ts";
import type { RunOptions } from "../models/options.ts";
import type { RecipeContent } from "../recipes/model.ts";

const BUILT_IN = ["sentiment", "accurate", "vader", "textblob"];
const CASCADE_PREFIX = "accurate:";

/** Whether this names a built-in or a hub model, as opposed to a path. */
export const isModelName = (name: string) => BUILT_IN.includes(name) || /^(accurate|hf):/.test(name);

async function openCascade(name: string, options: RunOptions): Promise<Model> {
  const slow = name.slice(CASCADE_PREFIX.length);
  if (!slow) return (await import("../models/built-in/accurate.ts")).openAccurate(options);
  const { cascadeTo } = await import("../models/built-in/cascade.ts");
  return cascadeTo(name, builtInSentiment().asModel(), await openModel(slow, options));
}

async function openFile(path: string, options: RunOptions): Promise<Model> {
  const content = readModelFile<RecipeContent>(path);
  if ("aspectsVersion" in content) {
    throw new InputError(
      (option) => `${path} finds aspects. Give it with ${option("aspects")}, not ${option("model")}.`,
      { option: "model" },
    );
  }
  if (!content.recipe)
    throw new InputError(`${path} is a checkpoint or a data file, not a trained model.`, { option: "model" });
  return (await import("../recipes/model.ts")).restoreRecipeModel(content, options);
}

/** Opens a built-in model by name, a model file, a transformer's folder or `hf:owner/name`. */
export async function openModel(name = "sentiment", options: RunOptions = {}): Promise<Model> {
  if (name === "sentiment") return builtInSentiment().asModel();
  if (name === "vader" || name === "textblob") return (await import("../models/built-in/rules.ts")).ruleModel(name);
  if (name === "accurate" || name.startsWith(CASCADE_PREFIX)) return openCascade(name, options);
  const found = name.startsWith("hf:") ? undefined : statSync(name, { throwIfNoEntry: false });
  if (name.startsWith("hf:") || found?.isDirectory())
    return (await import("../models/hub/open.ts")).openHubModel(name, options);
  if (found) return openFile(name, options);
  throw new InputError(
    `There is no model "${name}". Name a built-in one (${BUILT_IN.join(", ")}), a file from "tonemill train", a transformer's folder, or hf:owner/name.`,
    { code: "not_found", option: "model", choices: BUILT_IN },
  );
}
