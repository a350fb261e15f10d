import { statSync } from "node:fs";
import { InputError } from "../base/errors.ts";
import { readModelFile } from "../base/model-file.ts";
import { builtInSentiment } from "../models/built-in/sentiment.ts";
import type { Model } from "../models/contract.ts";
import type { RunOptions } from "../models/options.ts";
import type { RecipeContent } from "../recipes/model.ts";

const BUILT_IN = ["sentiment", "accurate", "vader", "textblob"];
const CASCADE_PREFIX = "accurate:";
/** The best openly licensed three-class model for posts: 73.7 on TweetEval, by its authors. */
const ACCURATE_TRANSFORMER = "hf:cardiffnlp/twitter-roberta-base-sentiment-latest";

async function openCascade(name: string, options: RunOptions): Promise<Model> {
  const slow = await openModel(name.slice(CASCADE_PREFIX.length) || ACCURATE_TRANSFORMER, options);
  return (await import("../models/built-in/cascade.ts")).cascade(name, builtInSentiment().asModel(), slow);
}

async function openFile(path: string, options: RunOptions): Promise<Model> {
  const content = readModelFile<RecipeContent>(path);
  if ("aspectsVersion" in content) throw new InputError(`${path} finds aspects. Give it with --aspects, not --model.`);
  if (!content.recipe) throw new InputError(`${path} is a checkpoint or a data file, not a trained model.`);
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
  );
}
