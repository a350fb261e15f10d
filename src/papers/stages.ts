// For experiments that take a system apart, so that its variants share every slow stage below the part that differs.
import { availableParallelism } from "node:os";
import { InputError } from "../base/errors.ts";
import { polarityOf } from "../base/polarity.ts";
import { type Metrics, measure } from "../evaluation/metrics.ts";
import { guessesFrom } from "../evaluation/outcomes.ts";
import type { Fold } from "../models/families/dataset.ts";
import type { Targets } from "../models/families/family.ts";
import { carveValidation, DEFAULT_SEED, prepare, type RecipeFitOptions } from "../recipes/fit.ts";
import type { Recipe } from "../recipes/recipe.ts";
import type { Html } from "../report/kit/html.ts";
import { lineChart } from "../report/kit/lines.ts";
import type { Improvement } from "../search/run.ts";
import type { Claim } from "./pages/content.ts";

/** A fold's rows through the recipe's features, divided as `fitRecipe` divides them, and a family's options. */
export async function stagesOf(recipe: Recipe, fold: Fold, given: RecipeFitOptions) {
  const { seed = DEFAULT_SEED, threads = availableParallelism(), device, onProgress } = given;
  const options = { seed, threads, device, onProgress };
  const carved = carveValidation(fold.train, seed);
  if (carved.test.texts.length === 0) throw new InputError("There are too few rows to set some aside for validation.");
  const { examples, examplesOf } = await prepare(recipe, carved.train, undefined, options);
  return { training: examples, validation: await examplesOf(carved.test), test: await examplesOf(fold.test), options };
}

export function familySettings({ model: { family: _, ...settings } }: Recipe): unknown {
  return settings;
}

export function measureShares(targets: Targets, probabilities: Float32Array, seed: number): Metrics {
  return measure(targets, guessesFrom(probabilities, targets.classes.length), seed);
}

/** The class that a paper's precision and recall are of: the positive one, or else the last. */
export function positiveClass(classes: readonly string[]): number {
  const found = classes.findIndex((name) => (polarityOf(name) ?? 0) > 0);
  return found < 0 ? classes.length - 1 : found;
}

/** The honest columns for the precision, recall and F1 of the positive class. */
export function positiveRatesOf({ classes, perClass, baseline }: Metrics): Omit<Claim, "name">[] {
  const label = positiveClass(classes);
  const { precision, recall, f1 } = perClass[label];
  const share = baseline.answer[0] === classes[label] ? baseline.accuracy : 0;
  return [
    { measure: `Precision of ${classes[label]}`, honest: { value: precision }, majority: share },
    { measure: `Recall of ${classes[label]}`, honest: { value: recall }, majority: Math.sign(share) },
    { measure: `F1 of ${classes[label]}`, honest: { value: f1 }, majority: (2 * share) / (1 + share) },
  ];
}

export function convergenceChart(
  title: string,
  loss: string,
  evaluations: number,
  searches: { name: string; improvements: Improvement[] }[],
): Html {
  const series = searches.map(({ name, improvements }) => ({
    name,
    points: improvements.flatMap(({ evaluation, loss: y }, at) => [
      { x: evaluation, y },
      { x: improvements[at + 1]?.evaluation ?? evaluations, y },
    ]),
  }));
  const note = "The lowest loss found so far. No search saw the test rows.";
  return lineChart({ title, note, x: { label: "Evaluations" }, y: { label: loss }, series });
}
