import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { InputError, unknownChoice } from "../base/errors.ts";
import { packageFile } from "../base/package.ts";
import { parseRecipe, type Recipe, type RecipeInput } from "./recipe.ts";

/** A named recipe, the path of a JSON file, or the recipe itself. */
export type RecipeChoice = string | RecipeInput;

const namedFile = (name: string) => packageFile(`recipes/${name}.json`);

export function recipeNames(): string[] {
  return readdirSync(packageFile("recipes"))
    .map((file) => basename(file, ".json"))
    .sort();
}

function readJson(path: string): RecipeInput {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    throw new InputError(`Cannot read the recipe ${path} as JSON: ${(error as Error).message}`);
  }
}

/** Validates a recipe and fills in its defaults. */
export async function loadRecipe(choice: RecipeChoice): Promise<Recipe> {
  if (typeof choice !== "string") return parseRecipe(choice);
  const names = recipeNames();
  const path = names.includes(choice) ? namedFile(choice) : choice;
  if (!existsSync(path)) throw unknownChoice("recipe or recipe file", choice, names);
  return parseRecipe({ name: basename(path, extname(path)), ...readJson(path) }, `The recipe ${choice}`);
}
