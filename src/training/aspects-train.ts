import { availableParallelism } from "node:os";
import { InputError } from "../base/errors.ts";
import { encodeModelFile } from "../base/model-file.ts";
import { plural } from "../base/wording.ts";
import type { ReadOptions } from "../io/options.ts";
import type { AspectModel, AspectText } from "../models/aspects/contract.ts";
import { isAspectFamily, loadAspectFamily } from "../models/aspects/families.ts";
import { ASPECTS_VERSION, type AspectContent } from "../models/aspects/file.ts";
import { restoreAspectModel } from "../models/aspects/open.ts";
import { Dataset } from "../models/families/dataset.ts";
import type { RunOptions } from "../models/options.ts";
import { DEFAULT_SEED } from "../recipes/fit.ts";
import { loadRecipe, type RecipeChoice } from "../recipes/named.ts";
import type { Recipe } from "../recipes/recipe.ts";
import {
  type Answered,
  type AspectEvaluation,
  answer,
  measureAnswers,
  polaritiesIn,
  refuseWholeTextOptions,
} from "./aspects-evaluate.ts";
import { type AspectInput, readAspects } from "./aspects-input.ts";
import { openCheckpoints } from "./checkpoints.ts";
import { checkOutputs, keepNotes, type ReportOptions, writeOutput, writeReport } from "./outputs.ts";
import { checkSplitOptions, planSplits, type SplitOptions } from "./protocol.ts";

export interface TrainAspectsOptions
  extends ReadOptions,
    RunOptions,
    ReportOptions,
    Pick<SplitOptions, "holdout" | "folds"> {
  /** `aspect-tagger` by default. */
  recipe?: RecipeChoice;
  /** The model file to write. */
  output?: string;
  /** Texts to measure on, so that none of the input is held out. */
  test?: AspectInput;
  /** Whether the saved model is fitted again with the held-out texts. By default, only when no recipe is named. */
  refit?: boolean;
  /** Continues from the checkpoints that an interrupted run left beside `output`. */
  resume?: boolean;
}

/** Plain JSON, but for `open`. The figures are absent when no texts were held out. */
export interface TrainAspectsResult
  extends Omit<AspectEvaluation, "metrics" | "extraction">,
    Partial<Pick<AspectEvaluation, "metrics" | "extraction">> {
  recipe: Recipe;
  /** How many texts the model was fitted on. */
  rows: number;
  open(): Promise<AspectModel>;
}

async function loadAspectRecipe(choice: RecipeChoice = "aspect-tagger"): Promise<Recipe> {
  const recipe = await loadRecipe(choice);
  if (!isAspectFamily(recipe.model.family)) {
    throw new InputError(
      `The recipe ${recipe.name} labels whole texts. For aspects, choose aspect-tagger or lcf-atepc.`,
    );
  }
  if (recipe.clean.length || recipe.features.length || recipe.search || recipe.classWeights !== "none") {
    throw new InputError(
      `The recipe ${recipe.name} finds aspects, so it takes no clean, features, classWeights or search.`,
    );
  }
  return recipe;
}

/** For splitting alone: a text counts towards the polarity of its first term. */
function asDataset(texts: readonly AspectText[], classes: string[]): Dataset {
  const labels = Int32Array.from(texts, ({ aspects }) => classes.indexOf(aspects[0]?.label) + 1);
  return new Dataset(
    texts.map(({ text }) => text),
    { classes: ["none", ...classes], multiLabel: false, labels },
  );
}

/**
 * Fits a model that finds aspect terms and their polarity, and measures it on texts that it held out.
 *
 * @example
 * await trainAspects("aspects.jsonl", { recipe: "lcf-atepc", output: "hotels.tm" });
 */
export async function trainAspects(input: AspectInput, options: TrainAspectsOptions = {}): Promise<TrainAspectsResult> {
  const { seed = DEFAULT_SEED, output, test, refit = !options.recipe, threads = availableParallelism() } = options;
  refuseWholeTextOptions(options);
  checkSplitOptions(options);
  if (options.holdout === 0 && options.report)
    throw new InputError("--holdout 0 leaves no texts to measure on, so there is no report to make.");
  await checkOutputs([output, options.report], [input, test, options.recipe]);
  const recipe = await loadAspectRecipe(options.recipe);
  const { notes, note } = keepNotes(options);
  const { name, texts: own } = await readAspects(input, options);
  const classes = polaritiesIn(own);
  const texts = test ? [...own, ...(await readAspects(test, options)).texts] : own;
  polaritiesIn(texts, classes);
  const loaded = { name, data: asDataset(texts, classes), firstTestRow: own.length };
  const { splits, description } = planSplits(loaded, options, seed, note);

  const { checkpoint, remove } = await openCheckpoints(options, note);
  const { family: familyName, ...settings } = recipe.model;
  const family = await loadAspectFamily(familyName);
  const fitOn = async (examples: AspectText[], part: string) => {
    const fitOptions = { ...options, classes, seed, threads, checkpoint: checkpoint && `${checkpoint}-${part}` };
    const { state, history } = await family.fit(examples, settings, fitOptions);
    const card = { description: recipe.description, data: [plural(examples.length, "text")] };
    const content: AspectContent = { aspectsVersion: ASPECTS_VERSION, recipe, classes, card, state };
    return { content, history, rows: examples.length };
  };

  const chosen = (rows: Int32Array) => Array.from(rows, (row) => texts[row]);
  if (splits.length) polaritiesIn(splits.flatMap((split) => chosen(split.test)));
  let answers: Answered[] = [];
  let fitted: Awaited<ReturnType<typeof fitOn>> | undefined;
  for (const [at, split] of splits.entries()) {
    fitted = await fitOn(chosen(split.train), `${at}`);
    answers = answers.concat(await answer(await restoreAspectModel(fitted.content, options), chosen(split.test)));
  }
  if (!fitted || splits.length > 1 || (refit && !test)) fitted = await fitOn(own, "all");
  const { content, history, rows } = fitted;
  const measured = splits.length ? measureAnswers(answers, classes, seed, note) : undefined;
  content.card.figures = measured && { termF1: measured.extraction.terms.f1, accuracy: measured.metrics.accuracy };
  if (output) await writeOutput(output, encodeModelFile(content));

  const facts = { Data: name, Recipe: recipe.name, Split: description, ...measured?.facts };
  const result = { title: `Training ${recipe.name}`, ...measured, facts, notes, rows, recipe, history };
  if (measured) await writeReport({ ...measured, ...result }, options);
  await remove();
  return { ...result, open: () => restoreAspectModel(content, options) };
}
