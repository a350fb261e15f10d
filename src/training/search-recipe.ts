// Searches a recipe's settings on the rows it is given, which are never test rows.
import { rm } from "node:fs/promises";
import { InputError } from "../base/errors.ts";
import { holdOut } from "../evaluation/splits.ts";
import type { Dataset, Fold } from "../models/dataset.ts";
import { loadFamily } from "../models/families.ts";
import type { Epoch } from "../models/family.ts";
import type { Goal, Recipe } from "../models/recipe.ts";
import { DEFAULT_SEED, fitRecipe, type RecipeFitOptions } from "../models/recipe-fit.ts";
import { findOptimizer } from "../search/optimizers.ts";
import { search } from "../search/search.ts";
import { type Space, valueAt } from "../search/space.ts";
import { answer, forPart } from "./assess.ts";
import { asGuesses } from "./predict.ts";
import { isHopeless, type Stages } from "./pruner.ts";
import { settingAt, withSettings } from "./settings-path.ts";
import { openTrialLog, type RecipeTrial } from "./trial-log.ts";
import { scoreOn, validationSplits, withoutCalibration } from "./validation.ts";

/** Where one fold is enough to validate on, a trial is first tried on this share of its rows. */
const FIRST_LOOK_SHARE = 0.25;

type SearchPlan = NonNullable<Recipe["search"]>;

export interface RecipeSearch {
  optimizer: string;
  metric: Goal;
  /** The best settings, by dotted path. */
  settings: Record<string, unknown>;
  /** In order, the recipe's own settings first. The loss is one minus the metric on validation rows. */
  trials: Omit<RecipeTrial, "stages">[];
}

/** The fits that make up a trial. One that does not count only shows whether to go on. */
type Step = Fold & { counts: boolean };

async function stepsOfTrial(recipe: Recipe, data: Dataset, seed: number): Promise<Step[]> {
  const { wantsValidation, native } = await loadFamily(recipe.model.family);
  const splits = validationSplits(data, seed);
  const counted = (wantsValidation || native ? splits.slice(0, 1) : splits).map((split) => ({
    ...data.divide(split),
    counts: true,
  }));
  if (counted.length > 1 || wantsValidation || native) return counted;
  const [{ train, test }] = counted;
  return [{ train: train.subset(holdOut(train, FIRST_LOOK_SHARE, seed).test), test, counts: false }, ...counted];
}

async function runTrial(
  recipe: Recipe,
  steps: Step[],
  metric: Goal,
  earlier: RecipeTrial[],
  options: RecipeFitOptions,
) {
  const stages: Stages = {};
  let dropped = false;
  const reach = (stage: string, loss: number) => {
    stages[stage] = loss;
    dropped ||= isHopeless(
      earlier.map((trial) => trial.stages),
      stage,
      loss,
    );
    return dropped;
  };
  // One epoch says little: a low learning rate starts slowly and may still win.
  const shouldStop = (history: readonly Epoch[]) =>
    history.length > 1 &&
    reach(`epoch ${history.length}`, Math.min(...history.map((epoch) => epoch.validationLoss ?? epoch.loss)));

  const losses: number[] = [];
  let loss = Number.NaN;
  for (const [at, { train, test, counts }] of steps.entries()) {
    const fitted = await fitRecipe(withoutCalibration(recipe), train, { ...options, validation: test, shouldStop });
    loss = 1 - scoreOn(metric, test.targets, asGuesses(await answer(fitted, test, options)));
    if (counts) losses.push(loss);
    if (counts) loss = losses.reduce((sum, each) => sum + each) / losses.length;
    if (at < steps.length - 1 && reach(`fit ${at + 1}`, loss)) break;
  }
  // What a dropped trial scored on part of the work must never make it the winner.
  const best = Math.min(...earlier.map((trial) => trial.loss ?? Number.POSITIVE_INFINITY));
  return { loss: dropped ? Math.max(loss, best) : loss, stages, dropped };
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
  const log = openTrialLog(options.checkpoint, data, { plain, plan, seed });
  let latest = { stages: {}, dropped: false };

  const objective = async (point: Record<string, unknown>) => {
    const spent = log.trials.reduce((sum, trial) => sum + trial.seconds, 0);
    const amount = evaluations ? { done: log.trials.length, total: evaluations } : { done: spent, total: seconds };
    const report = (detail?: string) => onProgress?.({ stage: `Trial ${log.trials.length + 1}`, ...amount, detail });
    const trialOptions: RecipeFitOptions = {
      ...forPart(options, `${log.trials.length}`),
      onProgress: ({ detail }) => report(detail),
    };
    report();
    latest = { stages: {}, dropped: false };
    try {
      const { loss, ...course } = await runTrial(
        await withSettings(plain, point),
        steps,
        metric,
        log.trials,
        trialOptions,
      );
      latest = course;
      return loss;
    } catch (error) {
      // Once the recipe has run as it stands, settings that do not go together only lose their trial.
      if (!(error instanceof InputError) || log.trials.length === 0) throw error;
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
    replay: [...log.trials],
    onTrial: (trial) => log.add({ ...trial, ...latest }),
  });
  return {
    optimizer: findOptimizer(plan.optimizer).name,
    metric,
    settings: found.best,
    trials: found.trials.map((trial, at) => ({ ...trial, dropped: log.trials[at].dropped })),
    best: await withSettings(plain, found.best),
  };
}
