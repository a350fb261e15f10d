// Scoring with a model that a recipe made. Fitting one is in recipe-fit.ts, which scoring never loads.
import { once } from "../base/once.ts";
import { cleanTokens } from "../features/cleaning.ts";
import type { Documents } from "../features/feature.ts";
import { type FittedFeature, openFeatures } from "../features/pipeline.ts";
import { argmax } from "../math/probability.ts";
import type { SparseMatrix } from "../math/sparse.ts";
import { EMPTY, type Model, type ModelInfo, type Predictions, type RunOptions } from "./contract.ts";
import { loadFamily } from "./families.ts";
import type { Inputs } from "./family.ts";
import { openPerLabel } from "./per-label.ts";
import type { Recipe } from "./recipe.ts";

/** What a model file holds. */
export interface RecipeContent {
  info: ModelInfo;
  recipe: Recipe;
  features?: FittedFeature[];
  /** The family's own. */
  state: unknown;
  /** Set when `state` is a list with one yes-or-no model for each label. */
  perLabel?: boolean;
  /** Set for multi-label data in which every row had a label: the strongest then always applies. */
  alwaysLabelled?: boolean;
}

export const isBlank = (text: string) => !/[^\s\p{Cf}]/u.test(text);

export function inputsOf(documents: Documents, matrix?: SparseMatrix): Inputs {
  return {
    ...documents,
    matrix() {
      if (matrix) return matrix;
      throw new Error("The model asked for features, and its recipe has none.");
    },
  };
}

/** `given` holds the probabilities of the texts that are not blank. */
function predictionsOf(
  { info, alwaysLabelled }: RecipeContent,
  texts: readonly string[],
  given: Float32Array,
): Predictions {
  const width = info.classes.length;
  const noneBlank = given.length === texts.length * width;
  const values = noneBlank ? given : new Float32Array(texts.length * width);
  const labels = new Int32Array(texts.length).fill(EMPTY);
  for (let row = 0, next = 0; row < texts.length; row++) {
    if (!noneBlank && isBlank(texts[row])) continue;
    if (!noneBlank) values.set(given.subarray(next * width, ++next * width), row * width);
    labels[row] = argmax(values, row * width, width);
  }
  if (info.output !== "multi-label") return { labels, values };
  const labelSets = Array.from(labels, (strongest, row) => {
    const chance = (label: number) => values[row * width + label];
    return [...info.classes.keys()]
      .filter((label) => chance(label) >= 0.5 || (alwaysLabelled && label === strongest))
      .sort((a, b) => chance(b) - chance(a));
  });
  return { labels, values, labelSets };
}

export async function restoreRecipeModel(content: RecipeContent, options: RunOptions = {}): Promise<Model> {
  const { info, recipe, features, state, perLabel } = content;
  const family = await loadFamily(recipe.model.family);
  const predictor = await (perLabel ? openPerLabel(family, state as unknown[], options) : family.open(state, options));
  const pipeline = features && (await openFeatures(features, options));
  const native = family.native || Boolean(pipeline?.native);
  const documentsOf = (all: readonly string[]): Documents => {
    const texts = all.filter((text) => !isBlank(text));
    return { texts, tokens: once(() => cleanTokens(texts, recipe.clean)) };
  };

  const predict = async (texts: readonly string[]) => {
    const documents = documentsOf(texts);
    if (documents.texts.length === 0) return predictionsOf(content, texts, new Float32Array());
    const inputs = inputsOf(documents, await pipeline?.transform(documents));
    return predictionsOf(content, texts, await predictor.predict(inputs));
  };
  const answerAtOnce = predictor.predictSync?.bind(predictor);
  if (native || !answerAtOnce) return { info, native, predict };

  const predictSync = (texts: readonly string[]) => {
    const documents = documentsOf(texts);
    if (documents.texts.length === 0) return predictionsOf(content, texts, new Float32Array());
    return predictionsOf(content, texts, answerAtOnce(inputsOf(documents, pipeline?.transformSync?.(documents))));
  };
  return { info, native, predict, predictSync };
}
