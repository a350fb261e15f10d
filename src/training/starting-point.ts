import { existsSync } from "node:fs";
import { InputError } from "../base/errors.ts";
import { readModelFile } from "../base/model-file.ts";
import { POLARITIES } from "../base/polarity.ts";
import type { RecipeContent } from "../recipes/model.ts";
import { loadRecipe } from "../recipes/named.ts";
import type { Recipe } from "../recipes/recipe.ts";
import { type LoadOptions, labelsOf } from "./load.ts";

/** What training goes on from. The labels must fit its classes. */
export interface StartingPoint {
  recipe: Recipe;
  labels: LoadOptions;
  previous?: RecipeContent;
}

export async function startingPoint(from: string): Promise<StartingPoint> {
  if (from === "sentiment") return { recipe: await loadRecipe("adapted"), labels: { classes: POLARITIES } };
  const previous = existsSync(from) ? readModelFile<RecipeContent>(from) : undefined;
  if (previous?.recipe && previous.info) return { recipe: previous.recipe, labels: labelsOf(previous.info), previous };
  throw new InputError(
    (option) =>
      `${option("from")} takes "sentiment", or a model for whole texts that train wrote. ${from} is ${previous ? "neither" : "missing"}.`,
    { code: previous ? "wrong_option" : "not_found", option: "from" },
  );
}
