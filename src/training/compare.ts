import { InputError } from "../base/errors.ts";
import { measure } from "../evaluation/metrics.ts";
import { differencesFrom } from "../evaluation/significance.ts";
import type { Split } from "../evaluation/splits.ts";
import { worstErrors } from "../evaluation/worst-errors.ts";
import { argmax } from "../math/probability.ts";
import type { Dataset } from "../models/families/dataset.ts";
import { DEFAULT_SEED, type RecipeFitOptions } from "../recipes/fit.ts";
import { loadRecipe, type RecipeChoice } from "../recipes/named.ts";
import type { Recipe } from "../recipes/recipe.ts";
import type { ComparedModel, EvaluationContent } from "../report/evaluation/content.ts";
import { assess, type Learner } from "./assess.ts";
import type { TrainingInput } from "./input.ts";
import { learn } from "./learn.ts";
import { type LabelOptions, loadData } from "./load.ts";
import { checkOutputs, type Evaluation, keepNotes, type ReportOptions, writeReport } from "./outputs.ts";
import { checkSplitOptions, planSplits, type SplitOptions } from "./protocol.ts";

export interface CompareOptions extends LabelOptions, SplitOptions, ReportOptions {
  recipes: readonly RecipeChoice[];
}

/** `metrics` and `worstErrors` are those of the most accurate recipe. */
export interface Comparison extends Pick<EvaluationContent, "metrics" | "worstErrors"> {
  /** In the order given. */
  comparison: ComparedModel[];
}

/**
 * `compare` on rows and splits that are already in memory.
 *
 * @example
 * const { comparison } = await compareRecipes(recipes, data, kFold(data, 5, 1));
 */
async function compareRecipes(
  recipes: readonly Recipe[],
  data: Dataset,
  splits: readonly Split[],
  options: RecipeFitOptions = {},
): Promise<Comparison> {
  const { seed = DEFAULT_SEED } = options;
  const learners = recipes.map(
    (recipe): Learner =>
      (rows, partOptions) =>
        learn(recipe, rows, partOptions),
  );
  const { tested, results } = await assess(learners, data, splits, options);
  const guesses = results.map((result) => result.guesses);
  const metrics = guesses.map((each) => measure(tested.targets, each, seed));
  const best = argmax(metrics.map(({ accuracy }) => accuracy));
  const differences = differencesFrom(tested.targets, guesses[best], guesses.toSpliced(best, 1), seed);
  return {
    comparison: recipes.map(({ name }, at) => ({
      name,
      metrics: metrics[at],
      difference: at === best ? undefined : differences[at < best ? at : at - 1],
      fitSeconds: results[at].fitSeconds,
    })),
    metrics: metrics[best],
    worstErrors: worstErrors(tested.targets, guesses[best], tested.texts),
  };
}

/**
 * Measures several recipes on the same splits, and tests whether each differs from the most accurate.
 *
 * @example
 * const { comparison } = await compare("labelled.csv", { recipes: ["svm", "multinomial-nb"], folds: 5 });
 */
export async function compare(input: TrainingInput, options: CompareOptions): Promise<Evaluation & Comparison> {
  const { seed = DEFAULT_SEED, threads, device, precision, onProgress } = options;
  checkSplitOptions(options);
  if (options.recipes.length === 0) throw new InputError("Name the recipes to compare, as in --recipe svm,logistic.");
  if (options.holdout === 0) throw new InputError("--holdout 0 leaves no rows to compare on.");
  await checkOutputs([options.report], [input, options.test, options.labelWith, ...options.recipes]);
  const recipes = await Promise.all(options.recipes.map(loadRecipe));
  const { notes, note } = keepNotes(options);
  const loaded = await loadData(input, options, note);
  const { splits, description } = planSplits(loaded, options, seed, note);
  const result = {
    title: "Recipes compared",
    facts: { Data: loaded.name, Split: description },
    labelledBy: loaded.labelledBy,
    notes,
    ...(await compareRecipes(recipes, loaded.data, splits, { seed, threads, device, precision, onProgress })),
  };
  await writeReport(result, options);
  return result;
}
