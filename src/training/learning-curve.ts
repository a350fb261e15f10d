import { scoreLabels } from "../evaluation/label-scores.ts";
import { nestedSubsets } from "../evaluation/splits.ts";
import type { Dataset, Fold } from "../models/families/dataset.ts";
import { DEFAULT_SEED, fitRecipe, type RecipeFitOptions } from "../recipes/fit.ts";
import type { Recipe } from "../recipes/recipe.ts";
import type { LearningPoint } from "../report/evaluation/content.ts";
import { forPart } from "./checkpoints.ts";
import { guess } from "./predict.ts";

const SHARES = [0.1, 0.25, 0.5, 0.75, 1];

/** The recipe fitted on growing shares of the training rows, each time measured on the same test rows. */
export async function learningCurve(
  recipe: Recipe,
  { train, test }: Fold,
  options: RecipeFitOptions,
): Promise<LearningPoint[]> {
  const points = [];
  for (const [at, rows] of nestedSubsets(train, SHARES, options.seed ?? DEFAULT_SEED).entries()) {
    const part = train.subset(rows);
    const fitted = await fitRecipe(recipe, part, forPart(options, `curve-${at}`));
    const scoreOn = async (data: Dataset) => scoreLabels(data.targets, await guess(fitted, data, options));
    const { accuracy, macro } = await scoreOn(test);
    points.push({ rows: rows.length, accuracy, macroF1: macro.f1, trainAccuracy: (await scoreOn(part)).accuracy });
  }
  return points;
}
