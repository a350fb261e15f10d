// Judging a recipe on training rows alone, as choosing and searching must.
import { scoreLabels } from "../evaluation/label-scores.ts";
import type { Guesses, Truth } from "../evaluation/outcomes.ts";
import { kFold, type Split } from "../evaluation/splits.ts";
import type { Dataset } from "../models/dataset.ts";
import type { Goal, Recipe } from "../models/recipe.ts";

const FOLDS = 5;
/** With fewer, luck picks the winner. */
const ENOUGH_VALIDATION_ROWS = 4000;

/** As many of five folds as it takes to validate on enough rows. */
export function validationSplits(data: Dataset, seed: number): Split[] {
  const wanted = Math.ceil((ENOUGH_VALIDATION_ROWS * FOLDS) / data.texts.length);
  const folds = Math.min(FOLDS, new Set(data.groups).size);
  return kFold(data, Math.max(2, folds), seed).slice(0, wanted);
}

export function scoreOn(goal: Goal, truth: Truth, guesses: Guesses): number {
  const { accuracy, macro } = scoreLabels(truth, guesses);
  return { accuracy, "macro-f1": macro.f1, "macro-recall": macro.recall }[goal];
}

/** Calibration takes extra fits and never changes a label. */
export function withoutCalibration(recipe: Recipe): Recipe {
  return recipe.model.calibrate === true ? { ...recipe, model: { ...recipe.model, calibrate: false } } : recipe;
}
