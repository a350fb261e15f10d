import * as z from "zod/mini";
import { InputError } from "../base/errors.ts";
import { checkOptions, option, required } from "../base/options.ts";
import { differencesFrom } from "../evaluation/significance.ts";
import type { Input } from "../io/input.ts";
import { argmax } from "../math/probability.ts";
import { DEFAULT_SEED } from "../recipes/fit.ts";
import { loadRecipe } from "../recipes/named.ts";
import type { ComparedModel } from "../report/evaluation/content.ts";
import { isModelName } from "../scoring/open-model.ts";
import { assess, type Learner } from "../training/assess.ts";
import { builtInBaseline } from "../training/built-in-baseline.ts";
import { chooseTask } from "../training/choose-task.ts";
import { labelledOptions, recipeChoice, report, splitOptions } from "../training/options.ts";
import { checkOutputs, type Evaluation, keepNotes, writeReport } from "../training/outputs.ts";
import { checkSplitOptions, planSplits } from "../training/protocol.ts";
import { figuresOf } from "../training/task.ts";

export const compareSchema = z.strictObject({
  recipes: required(
    option(z.readonly(z.array(recipeChoice()).check(z.minLength(1))), {
      help: "named recipes, JSON files or built-in models, with commas between",
      expects: "a list of recipes, such as svm and logistic",
      typed: "comma-list",
      placeholder: "recipes",
      short: "r",
    }),
  ),
  report,
  ...splitOptions,
  ...labelledOptions,
});

export type CompareOptions = z.infer<typeof compareSchema>;

/** `metrics` and `worstErrors` are those of the most accurate recipe. */
export interface Comparison extends Evaluation {
  /** In the order given. */
  comparison: ComparedModel[];
}

/**
 * Measures several recipes and built-in models on the same splits, and tests whether each differs from the most accurate.
 *
 * @example
 * const { comparison } = await compare("labelled.csv", { recipes: ["sentiment", "adapted", "svm"], folds: 5 });
 */
export async function compare(input: Input, given: CompareOptions): Promise<Comparison> {
  const options = checkOptions(compareSchema, given);
  const { seed = DEFAULT_SEED, threads, device, precision, onProgress } = options;
  checkSplitOptions(options);
  if (options.holdout === 0)
    throw new InputError((option) => `${option("holdout", 0)} leaves no rows to compare on.`, { option: "holdout" });
  await checkOutputs(options, [input, options.test, options.labelWith, ...options.recipes]);
  const entries = await Promise.all(
    options.recipes.map((choice) => (typeof choice === "string" && isModelName(choice) ? choice : loadRecipe(choice))),
  );
  const recipe = entries.find((entry) => typeof entry !== "string");
  const task = await chooseTask(input, recipe, options);
  const { notes, note } = keepNotes(options);
  const loaded = await task.load(input, options, note);
  const { splits, description } = planSplits(loaded, options, seed, note);

  const learners: Learner[] = [];
  for (const entry of entries) {
    if (typeof entry === "string") {
      const model = await task.open(entry, options);
      learners.push(async () => model);
    } else learners.push(async (rows, own) => task.restore((await task.learn(entry, rows, own)).content, own));
  }
  const fitOptions = { seed, threads, device, precision, onProgress, note };
  const { tested, results } = await assess(task, learners, loaded.data, splits, fitOptions);
  const figures = results.map((judged) => figuresOf(judged, seed));
  const best = argmax(figures.map(({ metrics }) => metrics.accuracy));
  const guesses = results.map((judged) => judged.guesses);
  const differences = differencesFrom(results[best].truth, guesses[best], guesses.toSpliced(best, 1), seed);
  const result = {
    title: "Recipes compared",
    facts: { Data: loaded.name, Split: description, ...results[best].facts },
    labelledBy: loaded.labelledBy,
    notes,
    ...figures[best],
    comparison: entries.map((entry, at) => ({
      name: typeof entry === "string" ? entry : entry.name,
      metrics: figures[at].metrics,
      extraction: figures[at].extraction,
      difference: at === best ? undefined : differences[at < best ? at : at - 1],
      fitSeconds: typeof entry === "string" ? undefined : results[at].fitSeconds,
    })),
    builtIn: entries.includes("sentiment") ? undefined : await builtInBaseline(tested, results[best], fitOptions),
  };
  await writeReport(result, options);
  return result;
}
