// Judging a recipe on training rows alone, as choosing and searching must.
import { scoreLabels } from "../evaluation/label-scores.ts";
import { kFold, type Split } from "../evaluation/splits.ts";
import type { Dataset, Fold } from "../models/families/dataset.ts";
import { fitRecipe, type RecipeFitOptions } from "../recipes/fit.ts";
import type { Goal, Recipe } from "../recipes/recipe.ts";
import { guess } from "./predict.ts";

const FOLDS = 5;
/** With fewer, luck picks the winner. */
const ENOUGH_VALIDATION_ROWS = 4000;

function onePerGroup(rows: Int32Array, groups: Int32Array): Int32Array {
  const seen = new Set<number>();
  return rows.filter((row) => !seen.has(groups[row]) && seen.add(groups[row]));
}

/**
 * As many of five folds as it takes to validate on enough rows. Each text is validated on once: the answer to a single
 * much-copied post would otherwise decide between two recipes.
 */
export function validationSplits(data: Dataset, seed: number): Split[] {
  const distinct = new Set(data.groups).size;
  return kFold(data, Math.max(2, Math.min(FOLDS, distinct)), seed)
    .slice(0, Math.ceil((ENOUGH_VALIDATION_ROWS * FOLDS) / distinct))
    .map(({ train, test }) => ({ train, test: onePerGroup(test, data.groups) }));
}

/** Fits on one side of the fold, and scores the other, which a network also stops early on. */
export async function validate(
  recipe: Recipe,
  { train, test }: Fold,
  goal: Goal,
  options: RecipeFitOptions,
): Promise<number> {
  // Calibration takes extra fits and never changes a label.
  const model = recipe.model.calibrate === true ? { ...recipe.model, calibrate: false } : recipe.model;
  const fitted = await fitRecipe({ ...recipe, model }, train, { ...options, validation: test });
  const { accuracy, macro } = scoreLabels(test.targets, await guess(fitted, test, options));
  return { accuracy, "macro-f1": macro.f1, "macro-recall": macro.recall }[goal];
}
