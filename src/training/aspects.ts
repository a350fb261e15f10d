// Tells whether a run of `train` or `evaluate` is about aspects.
import { statSync } from "node:fs";
import type { ReadOptions } from "../io/options.ts";
import { STANDARD_STREAM } from "../io/source.ts";
import { listInputs, openTable } from "../io/table.ts";
import { isAspectFamily } from "../models/aspects/families.ts";
import { isAspectFile } from "../models/aspects/file.ts";
import { loadRecipe, type RecipeChoice } from "../recipes/named.ts";
import { holdsAspects } from "./aspects-input.ts";

interface Choices extends ReadOptions {
  recipe?: RecipeChoice;
  model?: string;
  labelWith?: string;
  teacher?: string;
  from?: string;
}

/** By the recipe or model where one is named, and otherwise by the input's columns. */
export async function isAboutAspects(input: string, options: Choices): Promise<boolean> {
  const { recipe, model = options.from, labelWith, teacher } = options;
  if (recipe) return isAspectFamily((await loadRecipe(recipe)).model.family);
  if (model) return isAspectFile(model);
  // A pipe can be read only once.
  const [path] = await listInputs([input]);
  if (labelWith || teacher || path === STANDARD_STREAM || !statSync(path, { throwIfNoEntry: false })?.isFile())
    return false;
  const table = await openTable(path, options);
  table.source.close();
  return holdsAspects(table);
}
