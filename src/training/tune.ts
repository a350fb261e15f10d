import { InputError } from "../base/errors.ts";
import { loadRecipe, type RecipeChoice } from "../recipes/named.ts";
import type { TrainingInput } from "./input.ts";
import { checkOutputs } from "./outputs.ts";
import { type TrainOptions, type TrainResult, train } from "./train.ts";

const DEFAULT_OPTIMIZER = "mpa";
const DEFAULT_TRIALS = 30;

/** What is left out comes from the recipe's own search, where it has one. */
export interface TuneOptions extends Omit<TrainOptions, "from"> {
  /** Its `tunable` settings are searched. */
  recipe: RecipeChoice;
  /** One of `OPTIMIZER_NAMES`; `mpa` by default. */
  optimizer?: string;
  /** The search ends at whichever budget is spent first. With neither, after 30 trials. */
  trials?: number;
  seconds?: number;
  /** The number of agents in the swarm. */
  population?: number;
}

/**
 * Searches a recipe's settings on validation rows, trains the best, and measures it on rows that the search never saw.
 *
 * @example
 * const { search, metrics } = await tune("labelled.csv", { recipe: "svm", optimizer: "hho", trials: 40 });
 */
export async function tune(input: TrainingInput, options: TuneOptions): Promise<TrainResult> {
  await checkOutputs([options.output, options.report], [options.recipe]);
  const recipe = await loadRecipe(options.recipe);
  const own = recipe.search;
  const space = recipe.tunable ?? own?.space;
  if (!space) {
    throw new InputError(
      `The recipe ${recipe.name} names no settings to search. Add them, as in "tunable": {"model.c": {"type": "log", "min": 0.01, "max": 10}}.`,
    );
  }
  const budget = options.trials !== undefined || options.seconds !== undefined ? options : own;
  const search = {
    optimizer: options.optimizer ?? own?.optimizer ?? DEFAULT_OPTIMIZER,
    trials: budget ? budget.trials : DEFAULT_TRIALS,
    seconds: budget?.seconds,
    population: options.population ?? own?.population,
    metric: options.metric ?? own?.metric,
    space,
  };
  return train(input, { ...options, recipe: { ...recipe, search } });
}
