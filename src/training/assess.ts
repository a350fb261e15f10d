// Fits on each split's training rows and answers its test rows. `train`, `compare` and `reproduce` all measure this way.

import type { Guesses } from "../evaluation/outcomes.ts";
import type { Split } from "../evaluation/splits.ts";
import type { Predictions } from "../models/contract.ts";
import type { Dataset } from "../models/families/dataset.ts";
import type { RecipeFit, RecipeFitOptions } from "../recipes/fit.ts";
import { restoreRecipeModel } from "../recipes/model.ts";
import { asGuesses, joinPredictions, predictAll } from "./predict.ts";

/** A way from training rows to a model. */
export type Learner<Fit extends RecipeFit = RecipeFit> = (data: Dataset, options: RecipeFitOptions) => Promise<Fit>;

export interface Assessment {
  /** The test rows of all splits, one split after another. */
  tested: Dataset;
  /** One per learner. `guesses` answers `tested`; `fitSeconds` is the mean over the splits. */
  results: { guesses: Guesses; fitSeconds: number }[];
}

/** The options of one fit among several: each needs a checkpoint of its own. */
export function forPart<Options extends RecipeFitOptions>(options: Options, part: string): Options {
  return { ...options, checkpoint: options.checkpoint && `${options.checkpoint}.${part}` };
}

export async function answer({ content }: RecipeFit, data: Dataset, options: RecipeFitOptions): Promise<Predictions> {
  return predictAll(await restoreRecipeModel(content, options), data.texts, options.onProgress);
}

/** Within a split the learners share one dataset, and so the features that their recipes have in common. */
export async function assess(
  learners: readonly Learner[],
  data: Dataset,
  splits: readonly Split[],
  options: RecipeFitOptions = {},
): Promise<Assessment> {
  const runs = learners.map(() => ({ parts: [] as Predictions[], seconds: 0 }));
  for (const [fold, split] of splits.entries()) {
    const { train, test } = data.divide(split);
    for (const [at, learn] of learners.entries()) {
      const began = performance.now();
      const fitted = await learn(train, forPart(options, `${fold}-${at}`));
      runs[at].seconds += (performance.now() - began) / 1000;
      runs[at].parts.push(await answer(fitted, test, options));
    }
  }
  return {
    tested: data.subset(Int32Array.from(splits.flatMap(({ test }) => [...test]))),
    results: runs.map(({ parts, seconds }) => ({
      guesses: asGuesses(joinPredictions(parts)),
      fitSeconds: seconds / splits.length,
    })),
  };
}
