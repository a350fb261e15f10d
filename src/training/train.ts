import { existsSync } from "node:fs";
import { InputError, unknownChoice } from "../base/errors.ts";
import { encodeModelFile, readModelFile } from "../base/model-file.ts";
import { plural } from "../base/wording.ts";
import { measure } from "../evaluation/metrics.ts";
import { worstErrors } from "../evaluation/worst-errors.ts";
import type { Model, ModelCard } from "../models/contract.ts";
import { DEFAULT_SEED, fitRecipe } from "../recipes/fit.ts";
import { type RecipeContent, restoreRecipeModel } from "../recipes/model.ts";
import { loadRecipe, type RecipeChoice } from "../recipes/named.ts";
import { GOALS, type Goal, type Recipe } from "../recipes/recipe.ts";
import { assess, type Learner } from "./assess.ts";
import { openCheckpoints } from "./checkpoints.ts";
import type { TrainingInput } from "./input.ts";
import { type Learned, type LearnOptions, learn } from "./learn.ts";
import { learningCurve } from "./learning-curve.ts";
import { type LabelOptions, type LoadedData, labelsOf, loadData } from "./load.ts";
import { checkOutputs, type Evaluation, keepNotes, type ReportOptions, writeOutput, writeReport } from "./outputs.ts";
import { checkSplitOptions, type Protocol, planSplits, type SplitOptions } from "./protocol.ts";

export interface TrainOptions extends LabelOptions, SplitOptions, ReportOptions {
  /** Without one, the quick recipes are tried on validation rows and the best is kept. */
  recipe?: RecipeChoice;
  /** What that choice goes by; `macro-f1` by default. */
  metric?: Goal;
  /** The model file to write. */
  output?: string;
  /** A model file to keep training. Its recipe, classes and features stay as they are. */
  from?: string;
  /** A model whose probabilities are the targets, so that the input needs no labels. The recipe is then `fast`. */
  teacher?: string;
  /** Whether the saved model is fitted again with the held-out rows. By default, only when no recipe is named. */
  refit?: boolean;
  /** Also measures the recipe on growing shares of the training rows. */
  learningCurve?: boolean;
  /** Continues from the checkpoints that an interrupted run left beside `output`. */
  resume?: boolean;
}

/** Plain JSON, but for `open`. Only `metrics` and what follows from them are absent when no rows were held out. */
export interface TrainResult
  extends Omit<Evaluation, "metrics">,
    Partial<Pick<Evaluation, "metrics">>,
    Pick<Learned, "candidates" | "search"> {
  /** As trained: the one chosen, with the settings found. */
  recipe: Recipe;
  /** How many rows the model was fitted on. */
  rows: number;
  open(): Promise<Model>;
}

function checkOptions(options: TrainOptions): void {
  checkSplitOptions(options);
  const { recipe, from, teacher, labelWith, labelMap, metric, holdout, report } = options;
  if (metric && !GOALS.includes(metric)) throw unknownChoice("metric", metric, GOALS);
  if (from && recipe) throw new InputError("--from keeps the recipe of that model. Leave out --recipe.");
  if (teacher && (labelWith || labelMap))
    throw new InputError("--teacher gives the targets. Leave out --label-with and --label-map.");
  if (holdout === 0 && (report || options.learningCurve)) {
    throw new InputError("--holdout 0 leaves no rows to measure on, so there is no report or learning curve to make.");
  }
}

function readPrevious(path: string): RecipeContent {
  const content = existsSync(path) ? readModelFile<Partial<RecipeContent>>(path) : undefined;
  if (content?.recipe) return content as RecipeContent;
  throw new InputError(
    `--from takes a model file that "tonemill train" wrote, and ${path} is ${content ? "not one" : "missing"}.`,
  );
}

/** Measures the recipe, and gives the fit to save: the one measured, or one on all rows. */
async function measureAndFit(
  recipe: Recipe | undefined,
  loaded: LoadedData,
  { splits }: Protocol,
  refit: boolean,
  options: LearnOptions,
) {
  const { data, firstTestRow } = loaded;
  let last: Learned | undefined;
  const learner: Learner = async (rows, partOptions) => {
    last = await learn(recipe, rows, partOptions);
    return last;
  };
  const assessment = splits.length > 0 ? await assess([learner], data, splits, options) : undefined;
  if (!last || splits.length > 1)
    return { assessment, learned: await learn(recipe, data, options), rows: data.texts.length };
  // Rows that were given as a test set are never trained on.
  if (!refit || firstTestRow < data.texts.length) return { assessment, learned: last, rows: splits[0].train.length };
  const { content } = await fitRecipe(last.content.recipe, data, options);
  return { assessment, learned: { ...last, content }, rows: data.texts.length };
}

/**
 * Fits a model to labelled texts, and measures it on rows that it held out.
 *
 * @example
 * const { metrics, open } = await train("labelled.csv", { output: "model.tm" });
 * const { labels } = await (await open()).predict(["The parcel never came"]);
 */
export async function train(input: TrainingInput, options: TrainOptions = {}): Promise<TrainResult> {
  checkOptions(options);
  const { seed = DEFAULT_SEED, output, teacher, from, threads, device, precision, onProgress, metric } = options;
  await checkOutputs([output, options.report], [input, options.test, options.recipe, teacher, options.labelWith]);
  await checkOutputs([options.report], [from]);
  const previous = from === undefined ? undefined : readPrevious(from);
  const choice = options.recipe ?? (teacher && !previous ? "fast" : undefined);
  const recipe = choice === undefined ? previous?.recipe : await loadRecipe(choice);
  const { notes, note } = keepNotes(options);
  const loaded = await loadData(input, { ...options, ...(previous && labelsOf(previous.info)) }, note);
  const protocol = planSplits(loaded, options, seed, note);

  const { checkpoint, remove } = await openCheckpoints(options, note);
  const fitOptions = { seed, threads, device, precision, onProgress, metric, previous, checkpoint };
  const { assessment, learned, rows } = await measureAndFit(
    recipe,
    loaded,
    protocol,
    options.refit ?? !choice,
    fitOptions,
  );
  const { content, history, candidates, search } = learned;
  const measured = assessment && {
    metrics: measure(assessment.tested.targets, assessment.results[0].guesses, seed),
    worstErrors: worstErrors(assessment.tested.targets, assessment.results[0].guesses, assessment.tested.texts),
  };
  const labelledBy = loaded.labelledBy ?? previous?.info.card.labelledBy;
  content.info.card = {
    ...content.info.card,
    data: [...(previous?.info.card.data ?? []), plural(rows, "text")],
    labelledBy,
    figures: measured && { accuracy: measured.metrics.accuracy, macroF1: measured.metrics.macro.f1 },
  } satisfies ModelCard;
  if (output) await writeOutput(output, encodeModelFile(content));

  const result = {
    title: `Training ${content.recipe.name}`,
    facts: { Data: loaded.name, Recipe: content.recipe.name, Split: protocol.description },
    labelledBy: loaded.labelledBy,
    notes,
    rows,
    recipe: content.recipe,
    candidates,
    search,
    history,
    tuning: search && [{ name: search.optimizer, losses: search.trials.map(({ loss }) => loss) }],
    learningCurve: options.learningCurve
      ? await learningCurve(content.recipe, loaded.data.divide(protocol.splits[0]), fitOptions)
      : undefined,
  };
  if (measured) await writeReport({ ...result, ...measured }, options);
  await remove();
  return { ...result, ...measured, open: () => restoreRecipeModel(content, options) };
}
