import { existsSync } from "node:fs";
import * as z from "zod/mini";
import { InputError } from "../base/errors.ts";
import { readModelFile } from "../base/model-file.ts";
import { checkOptions } from "../base/options.ts";
import type { FrnnState } from "../models/families/hybrid/frnn/family.ts";
import { type FuzzyRule, rulesOf } from "../models/families/hybrid/frnn/rules.ts";
import type { RecipeContent } from "../recipes/model.ts";

export const rulesSchema = z.strictObject({});

export type RulesOptions = z.infer<typeof rulesSchema>;

/**
 * The rules of a model trained with the `hho-frnn` recipe.
 *
 * @example
 * const [rule] = fuzzyRules("fuzzy.tm");
 * rule.conditions[0]; // { input: "KELM(positive)", level: "high", centre: 0.71, width: 0.52, feedback: 0.03 }
 */
export function fuzzyRules(modelFile: string, given?: RulesOptions): FuzzyRule[] {
  checkOptions(rulesSchema, given);
  if (!existsSync(modelFile)) throw new InputError(`There is no model file ${modelFile}.`, { code: "not_found" });
  const { recipe, info, state, perLabel } = readModelFile<Partial<RecipeContent>>(modelFile);
  if (recipe?.model.family !== "frnn" || !info) {
    throw new InputError(`${modelFile} has no fuzzy rules. Train a model with the recipe hho-frnn.`);
  }
  if (!perLabel) return rulesOf(state as FrnnState, info.classes);
  return (state as (FrnnState | number)[]).flatMap((own, at) =>
    typeof own === "number" ? [] : rulesOf(own, [`not ${info.classes[at]}`, info.classes[at]]),
  );
}
