// Runs a paper's experiments, and saves each result, so that an interrupted run goes on where it stopped.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { checkpointAt, fingerprintOf, removeCheckpoints } from "../base/checkpoint.ts";
import { once } from "../base/once.ts";
import { packageVersion } from "../base/package.ts";
import { type Metrics, measure } from "../evaluation/metrics.ts";
import type { Summary } from "../findings/summary-format.ts";
import type { Dataset, Fold } from "../models/families/dataset.ts";
import type { Epoch } from "../models/families/family.ts";
import type { RunOptions } from "../models/options.ts";
import type { RecipeFitOptions } from "../recipes/fit.ts";
import { loadRecipe, type RecipeChoice } from "../recipes/named.ts";
import type { Recipe } from "../recipes/recipe.ts";
import { learn } from "../training/learn.ts";
import { guess } from "../training/predict.ts";
import type { RecipeSearch } from "../training/search-recipe.ts";
import { withSettings } from "../training/settings-path.ts";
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

/** What `analyze` finds in the whole input with a model file, with emotions. It writes into `folder`. */
export type Analyze = (model: string, folder: string) => Promise<Summary>;

export interface LabSetup {
  /** The paper's name, which is also its recipe's. */
  paper: string;
  /** The user's changes to that recipe, by dotted path. */
  settings?: Record<string, unknown>;
  /** One class a row. */
  data: Dataset;
  quick: boolean;
  seed: number;
  /** Absent when the input can be read only once. */
  analyze?: Analyze;
  options: RunOptions;
  note(message: string): void;
}

export interface Lab extends LabSetup {
  /** The paper's recipe with these changes, and then the user's. */
  system(changes?: Record<string, unknown>): Promise<Recipe>;
  /** Trains a recipe in full, its search included, and scores the test rows. `name` shows in the progress. */
  measure(name: string, recipe: RecipeChoice, fold: Fold, options?: MeasureOptions): Promise<Result>;
  /**
   * Any other slow step. Its value is saved, so it may hold only JSON values and typed arrays. `key` is whatever the
   * value depends on besides `name` and the setup, such as a recipe.
   */
  remember<Value>(name: string, key: unknown, make: (options: RecipeFitOptions) => Promise<Value>): Promise<Value>;
}

export const fingerprint = (data: Dataset) =>
  data.remember("fingerprint", () => fingerprintOf(data.targets, data.texts));

const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile();

export function openLab(setup: LabSetup, folder: string): Lab {
  const { data, quick, seed, options, settings = {} } = setup;
  const { threads, device, precision, onProgress } = options;
  // A setting may name a model file, which can change under the same name.
  const files = Object.values(settings).filter((value) => typeof value === "string" && isFile(value));
  const run = [
    packageVersion(),
    fingerprint(data),
    quick,
    seed,
    fingerprintOf(files.map((path) => readFileSync(path as string))),
  ];

  async function saved<Value>(name: string, key: unknown, make: (options: RecipeFitOptions) => Promise<Value>) {
    const id = fingerprintOf([run, key]);
    const stem = join(folder, id.slice(0, 24));
    const finished = checkpointAt<Value>(stem, id);
    const earlier = finished.load();
    if (earlier !== undefined) return earlier;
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
    finished.save(value);
    await removeCheckpoints(checkpoints);
    return value;
  }

  return {
    ...setup,
    system: async (changes) => withSettings(await loadRecipe(setup.paper), { ...changes, ...settings }),
    remember: (name, key, make) => saved(name, [name, key], make),
    async measure(name, choice, { train, test }, { onTraining, validation } = {}) {
      const recipe = await loadRecipe(choice);
      const rows = [train, test, validation].map((part) => part && fingerprint(part));
      const result = await saved(name, [recipe, rows, onTraining], async (fitOptions) => {
        const fitted = await learn(recipe, train, { ...fitOptions, validation });
        const guesses = await guess(fitted, test, fitOptions);
        const metrics = measure(test.truth, guesses, seed);
        const trainMetrics = onTraining
          ? measure(train.truth, await guess(fitted, train, fitOptions), seed)
          : undefined;
        return { metrics, labels: guesses.labels, trainMetrics, history: fitted.history, search: fitted.search };
      });
      const onUnseen = once(() => {
        const unseen = unseenRows({ train, test });
        return measure(test.subset(unseen).truth, { labels: unseen.map((row) => result.labels[row]) }, seed);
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
