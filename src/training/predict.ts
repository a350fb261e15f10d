import type { OnProgress } from "../base/progress.ts";
import type { Guesses } from "../evaluation/outcomes.ts";
import type { Model, Predictions } from "../models/contract.ts";
import type { Dataset } from "../models/families/dataset.ts";
import type { RunOptions } from "../models/options.ts";
import type { RecipeFit } from "../recipes/fit.ts";
import { restoreRecipeModel } from "../recipes/model.ts";

/** Slow models take small blocks, so that progress shows. */
const BLOCK_ROWS = { light: 20_000, native: 1024 };

export function joinPredictions(parts: readonly Predictions[]): Predictions {
  if (parts.length === 1) return parts[0];
  const labels = new Int32Array(parts.reduce((rows, part) => rows + part.labels.length, 0));
  const values = new Float32Array(parts.reduce((size, part) => size + part.values.length, 0));
  let [row, at] = [0, 0];
  for (const part of parts) {
    labels.set(part.labels, row);
    values.set(part.values, at);
    row += part.labels.length;
    at += part.values.length;
  }
  return { labels, values, labelSets: parts[0]?.labelSets && parts.flatMap((part) => part.labelSets ?? []) };
}

export async function predictAll(
  model: Model,
  texts: readonly string[],
  onProgress?: OnProgress,
): Promise<Predictions> {
  const size = BLOCK_ROWS[model.native ? "native" : "light"];
  const parts = [];
  for (let done = 0; done < texts.length; done += size) {
    onProgress?.({ stage: `Scoring with ${model.info.name}`, done, total: texts.length });
    parts.push(await model.predict(texts.slice(done, done + size)));
  }
  return joinPredictions(parts);
}

/** A fitted recipe's answers to the rows of `data`. */
export async function guess({ content }: RecipeFit, data: Dataset, options: RunOptions): Promise<Guesses> {
  return asGuesses(await predictAll(await restoreRecipeModel(content, options), data.texts, options.onProgress));
}

/** For a model that gives probabilities. */
export function asGuesses({ labels, values, labelSets }: Predictions): Guesses {
  return { labels, probabilities: values, labelSets };
}
