// Searches a recipe's settings on the rows it is given, which are never test rows.
import { rm } from "node:fs/promises";
import { checkpointAt, fingerprintOf } from "../base/checkpoint.ts";
import { InputError } from "../base/errors.ts";
import type { Dataset } from "../models/families/dataset.ts";
import { DEFAULT_SEED, type RecipeFitOptions } from "../recipes/fit.ts";
import type { Goal, Recipe } from "../recipes/recipe.ts";
import { findOptimizer } from "../search/optimizers.ts";
import { search } from "../search/search.ts";
import { type Space, valueAt } from "../search/space.ts";
import { forPart } from "./checkpoints.ts";
import { settingAt, withSettings } from "./settings-path.ts";
import { type RecipeTrial, runTrial, stepsOfTrial } from "./trial.ts";

type SearchPlan = NonNullable<Recipe["search"]>;

export interface RecipeSearch {
  optimizer: string;
  metric: Goal;
  /** The best settings, by dotted path. */
  settings: Record<string, unknown>;
  /** In order, the recipe's own settings first. The loss is one minus the metric on validation rows. */
  trials: Omit<RecipeTrial, "stages">[];
}

/** A misspelt path or a range that a setting refuses fails here, before any trial. */
export async function checkSearch(recipe: Recipe, { optimizer, space }: SearchPlan): Promise<void> {
  findOptimizer(optimizer);
  for (const [path, dimension] of Object.entries(space)) {
    const tries = [0, 0.5, 1].map(async (share) => withSettings(recipe, { [path]: valueAt(dimension, share) }));
    await Promise.any(tries).catch(({ errors }: AggregateError) => Promise.reject(errors[0]));
  }
}

/**
 * The recipe with the best settings found, and no search of its own. `options.checkpoint` names the file of trials.
 *
 * @example
 * const plan = { optimizer: "hho", trials: 30, metric: "accuracy", space: svm.tunable };
 * const { best, trials } = await searchRecipe(svm, plan, trainingRows);
 */
export async function searchRecipe(
  recipe: Recipe,
  plan: SearchPlan,
  data: Dataset,
  options: RecipeFitOptions = {},
): Promise<RecipeSearch & { best: Recipe }> {
  const { seed = DEFAULT_SEED, onProgress } = options;
  const { metric, space, trials: evaluations, seconds } = plan;
  const plain = { ...recipe, search: undefined };
  await checkSearch(plain, plan);
  const steps = await stepsOfTrial(plain, data, seed);
  const fingerprint = () => fingerprintOf({ plain, plan, seed, targets: data.targets }, data.texts);
  const checkpoint = options.checkpoint ? checkpointAt<RecipeTrial[]>(options.checkpoint, fingerprint()) : undefined;
  const done = checkpoint?.load() ?? [];
  let latest = { stages: {}, dropped: false };

  const objective = async (point: Record<string, unknown>) => {
    const spent = done.reduce((sum, trial) => sum + trial.seconds, 0);
    const amount = evaluations ? { done: done.length, total: evaluations } : { done: spent, total: seconds };
    const report = (detail?: string) => onProgress?.({ stage: `Trial ${done.length + 1}`, ...amount, detail });
    const trialOptions: RecipeFitOptions = {
      ...forPart(options, `${done.length}`),
      onProgress: ({ detail }) => report(detail),
    };
    report();
    latest = { stages: {}, dropped: false };
    try {
      const tried = await withSettings(plain, point);
      const { loss, ...course } = await runTrial(tried, steps, metric, done, trialOptions);
      latest = course;
      return loss;
    } catch (error) {
      // Once the recipe has run as it stands, settings that do not go together only lose their trial.
      if (!(error instanceof InputError) || done.length === 0) throw error;
      return Number.NaN;
    } finally {
      if (trialOptions.checkpoint) await rm(trialOptions.checkpoint, { force: true });
    }
  };
  const found = await search<Space>(objective, space, {
    ...plan,
    evaluations,
    seed,
    start: Object.fromEntries(Object.keys(space).map((path) => [path, settingAt(plain, path)])),
    replay: [...done],
    onTrial: (trial) => {
      done.push({ ...trial, ...latest });
      checkpoint?.save(done);
    },
  });
  return {
    optimizer: findOptimizer(plan.optimizer).name,
    metric,
    settings: found.best,
    trials: found.trials.map((trial, at) => ({ ...trial, dropped: done[at].dropped })),
    best: await withSettings(plain, found.best),
  };
}
