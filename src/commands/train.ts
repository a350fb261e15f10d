import * as z from "zod/mini";
import { InputError } from "../base/errors.ts";
import { encodeModelFile } from "../base/model-file.ts";
import { checkOptions, path, text } from "../base/options.ts";
import { plural } from "../base/wording.ts";
import type { Split } from "../evaluation/splits.ts";
import type { Input } from "../io/input.ts";
import { loadFamily } from "../models/families/by-name.ts";
import { DEFAULT_SEED } from "../recipes/fit.ts";
import type { RecipeContent } from "../recipes/model.ts";
import { loadRecipe } from "../recipes/named.ts";
import type { Recipe } from "../recipes/recipe.ts";
import { postKey } from "../scored/post-key.ts";
import { clusterOptions } from "../scoring/spark/options.ts";
import { asLoadedModel, type LoadedModel } from "../scoring/texts.ts";
import { assess, type Learner } from "../training/assess.ts";
import { builtInBaseline } from "../training/built-in-baseline.ts";
import { openCheckpoints } from "../training/checkpoints.ts";
import { chooseTask } from "../training/choose-task.ts";
import type { Learned, LearnOptions } from "../training/learn.ts";
import { learningCurve } from "../training/learning-curve.ts";
import type { LoadedData } from "../training/load.ts";
import { fittingOptions, recipeOption } from "../training/options.ts";
import { checkOutputs, type Evaluation, keepNotes, writeOutput, writeReport } from "../training/outputs.ts";
import { checkSplitOptions, planSplits } from "../training/protocol.ts";
import { startingPoint } from "../training/starting-point.ts";
import { figuresOf, type JudgeOptions, type Task } from "../training/task.ts";
import { textTask } from "../training/text-task.ts";

export const trainSchema = z.strictObject({
  recipe: recipeOption("a named recipe or a JSON file (default: the best of the quick ones)"),
  from: path("model", "adapt the built-in model (sentiment), or keep training a model file"),
  ...fittingOptions,
  ...clusterOptions,
  master: text("url", "train ecpa-rmdl on Spark, such as spark://host:7077 or yarn"),
});

export type TrainOptions = z.infer<typeof trainSchema>;

/** Plain JSON, but for `open`. Only `metrics` and what follows from them are absent when no rows were held out. */
export interface TrainResult
  extends Omit<Evaluation, "metrics">,
    Partial<Pick<Evaluation, "metrics">>,
    Pick<Learned, "candidates" | "search"> {
  /** As trained: the one chosen, with the settings found. */
  recipe: Recipe;
  /** How many rows the model was fitted on. */
  rows: number;
  open(): Promise<LoadedModel>;
}

const CLASHES: [keyof TrainOptions, string, (keyof TrainOptions)[]][] = [
  ["from", "keeps the recipe of that model", ["recipe"]],
  ["teacher", "gives the targets", ["labelWith", "labelMap"]],
  ["holdout", "of 0 leaves no rows to measure on", ["report", "learningCurve"]],
];

function refuseClashes(options: TrainOptions): void {
  checkSplitOptions(options);
  for (const [name, reason, others] of CLASHES) {
    const applies = name === "holdout" ? options.holdout === 0 : options[name];
    const other = applies && others.find((each) => options[each]);
    if (other)
      throw new InputError((option) => `${option(name)} ${reason}. Leave out ${option(other)}.`, { option: other });
  }
}

const MOST_KEYED_TEXTS = 20_000;

/** Tells `estimate` which labels a model has learned from, since those say nothing about its errors. */
function learnedKeys(texts: readonly string[], previous?: RecipeContent): Uint32Array {
  const own = texts.length > MOST_KEYED_TEXTS ? [] : texts.map((text) => postKey(text));
  return Uint32Array.from(new Set([...(previous?.learned ?? []), ...own])).sort();
}

async function clusterFor(recipe: Recipe | undefined, options: TrainOptions) {
  const name = (["master", "conf", "node"] as const).find((each) => options[each] !== undefined);
  if (!name) return undefined;
  if (recipe && (await loadFamily(recipe.model.family)).distributed)
    return (await import("../training/cluster.ts")).runningOnSpark(options.output, options);
  throw new InputError((option) => `Only ecpa-rmdl trains on Spark. Leave out ${option(name)}.`, { option: name });
}

/** Measures the recipe, and gives the fit to save: the one measured, or one on all rows. */
async function measureAndFit(
  task: Task,
  recipe: Recipe | undefined,
  { data, firstTestRow }: LoadedData,
  splits: Split[],
  options: LearnOptions & JudgeOptions & { refit: boolean },
) {
  let last: Learned<{ recipe: Recipe }> | undefined;
  const learner: Learner = async (rows, partOptions) => {
    last = await task.learn(recipe, rows, partOptions);
    return task.restore(last.content, partOptions);
  };
  const assessment = splits.length > 0 ? await assess(task, [learner], data, splits, options) : undefined;
  const { texts } = data;
  if (!last || splits.length > 1) return { assessment, learned: await task.learn(recipe, data, options), texts };
  // Rows that were given as a test set are never trained on.
  if (!options.refit || firstTestRow < texts.length)
    return { assessment, learned: last, texts: data.subset(splits[0].train).texts };
  const { content } = await task.learn(last.content.recipe, data, options);
  return { assessment, learned: { ...last, content }, texts };
}

/**
 * Fits a model to labelled texts or marked aspects, and measures it on rows that it held out.
 *
 * @example
 * const { metrics, open } = await train("labelled.csv", { output: "model.tm" });
 * const [{ label }] = await (await open()).score(["The parcel never came"]);
 */
export async function train(input: Input, given?: TrainOptions): Promise<TrainResult> {
  const options = checkOptions(trainSchema, given);
  refuseClashes(options);
  const { seed = DEFAULT_SEED, output, teacher, from, threads, device, precision, onProgress, metric } = options;
  await checkOutputs(options, [input, options.test, options.recipe, teacher, options.labelWith]);
  await checkOutputs({ ...options, output: undefined }, [from]);
  const choice = options.recipe ?? (teacher && !from ? "fast" : undefined);
  const named = choice === undefined ? undefined : await loadRecipe(choice);
  const task = await chooseTask(input, named, options);
  const { recipe = named, labels, previous } = from === undefined ? {} : await startingPoint(from);
  const cluster = await clusterFor(task === textTask ? recipe : undefined, options);
  const { notes, note } = keepNotes(options);
  const loaded = await task.load(input, { ...options, ...labels }, note);
  const { splits, description } = planSplits(loaded, options, seed, note);

  const { checkpoint, remove } = await openCheckpoints(options, note);
  const fitOptions = { seed, threads, device, precision, onProgress, metric, previous, checkpoint, cluster, note };
  const refit = options.refit ?? !choice;
  const { assessment, learned, texts } = await measureAndFit(task, recipe, loaded, splits, { ...fitOptions, refit });
  const { history, candidates, search } = learned;
  const measured = assessment && {
    ...figuresOf(assessment.results[0], seed),
    builtIn: await builtInBaseline(assessment.tested, assessment.results[0], fitOptions),
  };
  const content = task.withCard(learned.content, {
    description: learned.content.recipe.description,
    data: [...(previous?.info.card.data ?? []), plural(texts.length, "text")],
    labelledBy: loaded.labelledBy ?? previous?.info.card.labelledBy,
    figures: measured && {
      ...(measured.extraction && { termF1: measured.extraction.terms.f1 }),
      accuracy: measured.metrics.accuracy,
      macroF1: measured.metrics.macro.f1,
    },
  });
  if (output) await writeOutput(output, encodeModelFile({ ...content, learned: learnedKeys(texts, previous) }));

  const result = {
    title: `Training ${content.recipe.name}`,
    facts: { Data: loaded.name, Recipe: content.recipe.name, Split: description, ...assessment?.results[0].facts },
    labelledBy: loaded.labelledBy,
    notes,
    rows: texts.length,
    recipe: content.recipe,
    candidates,
    search,
    history,
    tuning: search && [{ name: search.optimizer, losses: search.trials.map(({ loss }) => loss) }],
    learningCurve: options.learningCurve
      ? await learningCurve(content.recipe, loaded.data.divide(splits[0]), fitOptions)
      : undefined,
  };
  if (measured) await writeReport({ ...result, ...measured }, options);
  await remove();
  return { ...result, ...measured, open: async () => asLoadedModel(await task.scorer(content, options)) };
}
