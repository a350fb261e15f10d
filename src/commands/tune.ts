import * as z from "zod/mini";
import { InputError } from "../base/errors.ts";
import { checkOptions, option, required, text, wholeNumber } from "../base/options.ts";
import type { Input } from "../io/input.ts";
import { loadRecipe } from "../recipes/named.ts";
import { OPTIMIZER_NAMES } from "../search/optimizers.ts";
import { fittingOptions, recipeOption } from "../training/options.ts";
import { checkOutputs } from "../training/outputs.ts";
import { type TrainResult, train } from "./train.ts";

const DEFAULT_OPTIMIZER = "mpa";
const DEFAULT_TRIALS = 30;

/** What is left out comes from the recipe's own search, where it has one. */
export const tuneSchema = z.strictObject({
  recipe: required(recipeOption("a named recipe or a JSON file, whose tunable settings are searched")),
  optimizer: text("name", `${OPTIMIZER_NAMES.join(", ")} (default: ${DEFAULT_OPTIMIZER})`),
  trials: wholeNumber("count", 1, `the most trials to run (default: ${DEFAULT_TRIALS})`),
  seconds: option(z.number().check(z.gt(0)), {
    help: "start no trial after this long",
    expects: "a number above 0",
    typed: "number",
    placeholder: "count",
  }),
  population: wholeNumber("count", 1, "the number of agents in the swarm"),
  ...fittingOptions,
});

export type TuneOptions = z.infer<typeof tuneSchema>;

/**
 * Searches a recipe's settings on validation rows, trains the best, and measures it on rows that the search never saw.
 *
 * @example
 * const { search, metrics } = await tune("labelled.csv", { recipe: "svm", optimizer: "hho", trials: 40 });
 */
export async function tune(input: Input, given: TuneOptions): Promise<TrainResult> {
  const { optimizer, trials, seconds, population, ...options } = checkOptions(tuneSchema, given);
  await checkOutputs(options, [options.recipe]);
  const recipe = await loadRecipe(options.recipe);
  const own = recipe.search;
  const space = recipe.tunable ?? own?.space;
  if (!space) {
    throw new InputError(
      `The recipe ${recipe.name} names no settings to search. Add them, as in "tunable": {"model.c": {"type": "log", "min": 0.01, "max": 10}}.`,
      { option: "recipe" },
    );
  }
  const budget = trials !== undefined || seconds !== undefined ? { trials, seconds } : own;
  const search = {
    optimizer: optimizer ?? own?.optimizer ?? DEFAULT_OPTIMIZER,
    trials: budget ? budget.trials : DEFAULT_TRIALS,
    seconds: budget?.seconds,
    population: population ?? own?.population,
    metric: options.metric ?? own?.metric,
    space,
  };
  return train(input, { ...options, recipe: { ...recipe, search } });
}
