import { InputError } from "../base/errors.ts";
import { isAspectFamily } from "../models/aspects/families.ts";
import type { Dataset } from "../models/families/dataset.ts";
import { fitRecipe, type RecipeFit, type RecipeFitOptions } from "../recipes/fit.ts";
import type { RecipeContent } from "../recipes/model.ts";
import type { Goal, Recipe } from "../recipes/recipe.ts";
import { forPart } from "./checkpoints.ts";
import { type Candidate, chooseRecipe } from "./choose.ts";
import type { RecipeSearch } from "./search-recipe.ts";

export interface LearnOptions extends RecipeFitOptions {
  /** What the choice among the quick recipes goes by; `macro-f1` by default. */
  metric?: Goal;
}

export interface Learned<Content = RecipeContent> extends Omit<RecipeFit, "content"> {
  content: Content;
  candidates?: Candidate[];
  search?: RecipeSearch;
}

/**
 * Trains a recipe in full, its search included. With no recipe, the best of the quick ones is trained.
 *
 * @example
 * const { content, search } = await learn(await loadRecipe("mpo-birnn"), new Dataset(texts, targets));
 */
export async function learn(recipe: Recipe | undefined, data: Dataset, options: LearnOptions = {}): Promise<Learned> {
  if (!recipe) {
    const { best, candidates } = await chooseRecipe(data, options.metric ?? "macro-f1", options);
    return { ...(await fitRecipe(best, data, options)), candidates };
  }
  if (isAspectFamily(recipe.model.family)) {
    throw new InputError(
      `The recipe ${recipe.name} finds aspects, so it cannot be measured beside one that labels whole texts.`,
    );
  }
  if (!recipe.search) return fitRecipe(recipe, data, options);
  const { searchRecipe } = await import("./search-recipe.ts");
  const { best, ...search } = await searchRecipe(recipe, recipe.search, data, forPart(options, "search"));
  return { ...(await fitRecipe(best, data, options)), search };
}
