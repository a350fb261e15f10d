import { statSync } from "node:fs";
import { InputError } from "../base/errors.ts";
import { type Input, inputPaths, listInputs, STANDARD_STREAM } from "../io/input.ts";
import type { ReadOptions } from "../io/options.ts";
import { openTable } from "../io/table.ts";
import { isAspectFamily } from "../models/aspects/families.ts";
import { isAspectFile } from "../models/aspects/file.ts";
import type { Recipe } from "../recipes/recipe.ts";
import { holdsAspects } from "./aspects/input.ts";
import type { Task } from "./task.ts";
import { textTask } from "./text-task.ts";

/** These have no meaning for aspects. */
const WHOLE_TEXT_OPTIONS = ["labelMap", "labelWith", "teacher", "from", "metric", "learningCurve", "keepNeutral"];

interface Choices extends ReadOptions {
  aspects?: boolean | string;
  model?: string;
  labelWith?: string;
  teacher?: string;
  from?: string;
  split?: string;
}

async function isAboutAspects(input: Input, recipe: Recipe | undefined, options: Choices): Promise<boolean> {
  const { aspects, model = options.from, labelWith, teacher } = options;
  if (aspects) return true;
  if (recipe) return isAspectFamily(recipe.model.family);
  if (model) return isAspectFile(model);
  if (labelWith || teacher) return false;
  const paths = inputPaths(input);
  const [path] = paths.length ? await listInputs(paths) : [];
  // A pipe can be read only once.
  if (path === STANDARD_STREAM || (path && !statSync(path, { throwIfNoEntry: false })?.isFile())) return false;
  const table = await openTable(path ?? (input as object[]).slice(0, 100), options);
  table.source.close();
  return holdsAspects(table);
}

/** By the recipe or model where one is named, and otherwise by the input's columns. */
export async function chooseTask(input: Input, recipe: Recipe | undefined, options: Choices): Promise<Task> {
  if (!(await isAboutAspects(input, recipe, options))) return textTask;
  const given = WHOLE_TEXT_OPTIONS.find((name) => options[name as keyof Choices]);
  const name = options.split === "time" ? "split" : given;
  if (name)
    throw new InputError((option) => `${option(name)} does not apply to aspect data. Leave it out.`, { option: name });
  return (await import("./aspects/task.ts")).aspectTask;
}
