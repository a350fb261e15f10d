// One trial of a search, ended early when it is hopeless.
import { holdOut } from "../evaluation/splits.ts";
import { loadFamily } from "../models/families/by-name.ts";
import type { Dataset, Fold } from "../models/families/dataset.ts";
import type { Epoch } from "../models/families/family.ts";
import type { RecipeFitOptions } from "../recipes/fit.ts";
import type { Goal, Recipe } from "../recipes/recipe.ts";
import type { Trial } from "../search/search.ts";
import { validate, validationSplits } from "./validation.ts";

/** Where one fold is enough to validate on, a trial is first tried on this share of its rows. */
const FIRST_LOOK_SHARE = 0.25;
/** Being behind half of fewer trials says little. */
const FEWEST_TO_JUDGE_BY = 4;

export interface RecipeTrial extends Trial<Record<string, unknown>> {
  /** The loss that it had reached at each of its stages, such as `epoch 3`. */
  stages: Record<string, number>;
  /** Whether it was ended early as hopeless. */
  dropped: boolean;
}

/** The fits that make up a trial. One that does not count only shows whether to go on. */
type Step = Fold & { counts: boolean };

export async function stepsOfTrial(recipe: Recipe, data: Dataset, seed: number): Promise<Step[]> {
  const { wantsValidation, native } = await loadFamily(recipe.model.family);
  const slow = wantsValidation || native;
  const splits = validationSplits(data, seed).slice(0, slow ? 1 : undefined);
  const counted = splits.map((split) => ({ ...data.divide(split), counts: true }));
  if (slow || counted.length > 1) return counted;
  const [{ train, test }] = counted;
  return [{ train: train.subset(holdOut(train, FIRST_LOOK_SHARE, seed).test), test, counts: false }, ...counted];
}

/** Whether a loss is behind most of the earlier trials that reached the same stage. */
function isHopeless(earlier: readonly RecipeTrial[], stage: string, loss: number): boolean {
  const losses = earlier.flatMap(({ stages }) => stages[stage] ?? []);
  return losses.length >= FEWEST_TO_JUDGE_BY && losses.filter((other) => other < loss).length > losses.length / 2;
}

export async function runTrial(
  recipe: Recipe,
  steps: readonly Step[],
  metric: Goal,
  earlier: readonly RecipeTrial[],
  options: RecipeFitOptions,
): Promise<Pick<RecipeTrial, "loss" | "stages" | "dropped">> {
  const stages: RecipeTrial["stages"] = {};
  let dropped = false;
  const reach = (stage: string, loss: number) => {
    stages[stage] = loss;
    dropped ||= isHopeless(earlier, stage, loss);
    return dropped;
  };
  // One epoch says little: a low learning rate starts slowly and may still win.
  const shouldStop = (history: readonly Epoch[]) =>
    history.length > 1 &&
    reach(`epoch ${history.length}`, Math.min(...history.map((epoch) => epoch.validationLoss ?? epoch.loss)));

  const losses: number[] = [];
  let loss = Number.NaN;
  for (const [at, step] of steps.entries()) {
    loss = 1 - (await validate(recipe, step, metric, { ...options, shouldStop }));
    if (step.counts) {
      losses.push(loss);
      loss = losses.reduce((sum, each) => sum + each) / losses.length;
    }
    if (at < steps.length - 1 && reach(`fit ${at + 1}`, loss)) break;
  }
  // What a dropped trial scored on part of the work must never make it the winner. A saved infinity reads as null.
  const best = Math.min(...earlier.map((trial) => trial.loss ?? Number.POSITIVE_INFINITY));
  return { loss: dropped ? Math.max(loss, best) : loss, stages, dropped };
}
