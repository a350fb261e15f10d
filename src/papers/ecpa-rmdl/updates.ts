// Incremental learning: each chunk of rows is scored, and then trained on.

import { formatCount } from "../../base/wording.ts";
import { measure } from "../../evaluation/metrics.ts";
import { kFold } from "../../evaluation/splits.ts";
import type { Dataset } from "../../models/families/dataset.ts";
import { fitRecipe, type RecipeFitOptions } from "../../recipes/fit.ts";
import { type RecipeContent, restoreRecipeModel } from "../../recipes/model.ts";
import type { Recipe } from "../../recipes/recipe.ts";
import { withSettings } from "../../training/settings-path.ts";
import { macroF1Of } from "../claims.ts";
import type { Lab } from "../lab.ts";
import type { Part } from "../pages/content.ts";

const CHUNKS = 4;

/** The answers to each chunk but the first, from the model that has seen only those before it. */
async function answersInTurn(recipe: Recipe, chunks: Dataset[], options: RecipeFitOptions): Promise<Int32Array[]> {
  const answers = [];
  let previous: RecipeContent | undefined;
  for (let next = 1; next < chunks.length; next++) {
    previous = (await fitRecipe(recipe, chunks[next - 1], { ...options, previous })).content;
    const model = await restoreRecipeModel(previous, options);
    answers.push((await model.predict(chunks[next].texts)).labels);
  }
  return answers;
}

export async function updatesPart(lab: Lab, recipe: Recipe, data: Dataset): Promise<Part> {
  const chunks = kFold(data, CHUNKS, lab.seed).map(({ test }) => data.subset(test));
  const size = chunks[0].texts.length;
  const claims = [];
  for (const [way, replay] of Object.entries({ "with replay": size, "without replay": 0 })) {
    const changed = await withSettings(recipe, { "model.replay": replay });
    const answers = await lab.remember(`Updates ${way}`, changed, (options) => answersInTurn(changed, chunks, options));
    for (const [at, labels] of answers.entries()) {
      claims.push({
        name: `Chunk ${at + 2}, ${way}`,
        ...macroF1Of(measure(chunks[at + 1].truth, { labels }, lab.seed)),
      });
    }
  }
  const note = `One member of each kind. Each chunk of about ${formatCount(size)} rows is scored before it is trained on. The replay sample is as large as a chunk.`;
  return { title: "Incremental updates", tables: [{ title: "Chunk by chunk", note, claims }] };
}
