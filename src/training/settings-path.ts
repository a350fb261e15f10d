// Dotted paths into a recipe, such as `features.0.select.top`.
import { InputError } from "../base/errors.ts";
import { parseRecipe, type Recipe } from "../recipes/recipe.ts";

type Node = Record<string, unknown>;

const isNode = (value: unknown): value is Node => typeof value === "object" && value !== null;

function follow(recipe: Recipe, steps: readonly string[]): unknown {
  return steps.reduce<unknown>(
    (node, step) => (isNode(node) && Object.hasOwn(node, step) ? node[step] : undefined),
    recipe,
  );
}

export function settingAt(recipe: Recipe, path: string): unknown {
  return follow(recipe, path.split("."));
}

/**
 * A validated copy of the recipe with some settings changed.
 *
 * @example
 * await withSettings(await loadRecipe("svm"), { "model.c": 0.1, "features.0.ngrams": [1, 3] });
 */
export function withSettings(recipe: Recipe, settings: Record<string, unknown>): Promise<Recipe> {
  const copy = structuredClone(recipe);
  for (const [path, value] of Object.entries(settings)) {
    const steps = path.split(".");
    const parent = follow(copy, steps.slice(0, -1));
    if (!isNode(parent))
      throw new InputError(`The recipe ${recipe.name} has no "${steps.slice(0, -1).join(".")}" to set "${path}" in.`);
    parent[steps[steps.length - 1]] = structuredClone(value);
  }
  return parseRecipe(copy, `The recipe ${recipe.name} with ${JSON.stringify(settings)}`);
}
