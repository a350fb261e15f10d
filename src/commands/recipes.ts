import * as z from "zod/mini";
import { checkOptions } from "../base/options.ts";
import { loadRecipe, type RecipeChoice, recipeNames } from "../recipes/named.ts";
import type { Recipe } from "../recipes/recipe.ts";

export const recipesSchema = z.strictObject({});

export type RecipesOptions = z.infer<typeof recipesSchema>;

/**
 * The named recipes, or the one that is given. Each is checked, and has every default filled in.
 *
 * @example
 * const [svm] = await recipes("svm");
 * await train("labelled.csv", { recipe: { ...svm, clean: ["stem"] } });
 */
export async function recipes(choice?: RecipeChoice, given?: RecipesOptions): Promise<Recipe[]> {
  checkOptions(recipesSchema, given);
  return Promise.all((choice === undefined ? recipeNames() : [choice]).map(loadRecipe));
}
