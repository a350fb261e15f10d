// For experiments that take a system apart, so that its variants share every slow stage below the part that differs.
import { InputError } from "../base/errors.ts";
import { polarityOf } from "../base/polarity.ts";
import { type Metrics, measure } from "../evaluation/metrics.ts";
import { guessesFrom, type Truth } from "../evaluation/outcomes.ts";
import type { Fold } from "../models/families/dataset.ts";
import { prepareFit, type RecipeFitOptions } from "../recipes/fit.ts";
import type { Recipe } from "../recipes/recipe.ts";
import type { Html } from "../report/kit/html.ts";
import { lineChart } from "../report/kit/lines.ts";
import type { Improvement } from "../search/run.ts";
import type { Claim } from "./pages/content.ts";

/** A fold as `fitRecipe` hands it to the recipe's family, with its test rows through the same features. */
export async function stagesOf(recipe: Recipe, fold: Fold, given: RecipeFitOptions) {
  const {
    family,
    settings,
    weighed: training,
    examplesOf,
    fitOptions: options,
  } = await prepareFit(recipe, fold.train, given);
  const { validation } = options;
  if (!validation) throw new InputError("There are too few rows to set some aside for validation.");
  const fitState = async () => (await family.fit(training, settings, options)).state;
  return { training, validation, test: await examplesOf(fold.test), options, fitState };
}

export function familySettings({ model: { family: _, ...settings } }: Recipe): unknown {
  return settings;
}

export function measureShares(truth: Truth, probabilities: Float32Array, seed: number): Metrics {
  return measure(truth, guessesFrom(probabilities, truth.classes.length), seed);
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
