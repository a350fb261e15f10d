// Runs a paper's experiments, and saves each result, so that an interrupted run goes on where it stopped.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { encodeModelFile, readModelFile } from "../base/model-file.ts";
import { once } from "../base/once.ts";
import { packageVersion } from "../base/package.ts";
import { type Metrics, measure } from "../evaluation/metrics.ts";
import { type Dataset, type Fold, takeTargets } from "../models/families/dataset.ts";
import type { Epoch } from "../models/families/family.ts";
import type { RecipeFitOptions } from "../recipes/fit.ts";
import { loadRecipe, type RecipeChoice } from "../recipes/named.ts";
import { answer } from "../training/assess.ts";
import type { TrainingInput } from "../training/input.ts";
import { learn } from "../training/learn.ts";
import type { LabelOptions } from "../training/load.ts";
import { writeOutput } from "../training/outputs.ts";
import { asGuesses } from "../training/predict.ts";
import type { RecipeSearch } from "../training/search-recipe.ts";
import { unseenRows } from "./rows.ts";

export interface Result {
  /** On the test rows. */
  metrics: Metrics;
  /** On the test rows that have no copy among the training rows. After a `paperSplit`, these are the honest ones. */
  unseenMetrics: Metrics;
  /** The answer to each test row. */
  labels: Int32Array;
  /** On the training rows, when asked for. */
  trainMetrics?: Metrics;
  history?: Epoch[];
  search?: RecipeSearch;
}

export interface MeasureOptions {
  /** Also scores the training rows, as some papers did. */
  onTraining?: boolean;
  /** Rows to stop early on, in place of a tenth of the training rows. */
  validation?: Dataset;
}

export interface LabSetup {
  /** One class a row. */
  data: Dataset;
  quick: boolean;
  seed: number;
  /** Where the data came from, for a paper that reads more columns. */
  input: TrainingInput;
  options: LabelOptions;
  note(message: string): void;
}

export interface Lab extends LabSetup {
  /** Trains a recipe in full, its search included, and scores the test rows. `name` shows in the progress. */
  measure(name: string, recipe: RecipeChoice, fold: Fold, options?: MeasureOptions): Promise<Result>;
  /**
   * Any other slow step. Its value is saved, so it may hold only JSON values and typed arrays. `key` is whatever the
   * value depends on besides `name` and the setup, such as a recipe.
   */
  remember<Value>(name: string, key: unknown, make: (options: RecipeFitOptions) => Promise<Value>): Promise<Value>;
}

const digest = (value: unknown) => createHash("sha256").update(encodeModelFile({ value })).digest("hex").slice(0, 24);

const fingerprint = (data: Dataset) => data.remember("fingerprint", () => digest([data.texts, data.targets]));

export function openLab(setup: LabSetup, folder: string): Lab {
  const { data, quick, seed, options } = setup;
  const { threads, device, precision, onProgress } = options;
  const run = [packageVersion(), fingerprint(data), quick, seed];

  async function saved<Value>(name: string, key: unknown, make: (options: RecipeFitOptions) => Promise<Value>) {
    const stem = join(folder, digest([run, key]));
    if (existsSync(stem)) return readModelFile<{ value: Value }>(stem).value;
    const checkpoints = `${stem}.checkpoints`;
    onProgress?.({ stage: name, done: 0 });
    const value = await make({
      seed,
      threads,
      device,
      precision,
      checkpoint: join(checkpoints, "fit"),
      onProgress: (progress) => onProgress?.({ ...progress, stage: `${name}: ${progress.stage}` }),
    });
    await writeOutput(stem, encodeModelFile({ value }));
    await rm(checkpoints, { recursive: true, force: true });
    return value;
  }

  return {
    ...setup,
    remember: (name, key, make) => saved(name, [name, key], make),
    async measure(name, choice, { train, test }, { onTraining, validation } = {}) {
      const recipe = await loadRecipe(choice);
      const rows = [train, test, validation].map((part) => part && fingerprint(part));
      const result = await saved(name, [recipe, rows, onTraining], async (fitOptions) => {
        const fitted = await learn(recipe, train, { ...fitOptions, validation });
        const guess = async (part: Dataset) => asGuesses(await answer(fitted, part, fitOptions));
        const guesses = await guess(test);
        const metrics = measure(test.targets, guesses, seed);
        const trainMetrics = onTraining ? measure(train.targets, await guess(train), seed) : undefined;
        return { metrics, labels: guesses.labels, trainMetrics, history: fitted.history, search: fitted.search };
      });
      const onUnseen = once(() => {
        const unseen = unseenRows({ train, test });
        return measure(takeTargets(test.targets, unseen), { labels: unseen.map((row) => result.labels[row]) }, seed);
      });
      return {
        ...result,
        get unseenMetrics() {
          return onUnseen();
        },
      };
    },
  };
}
