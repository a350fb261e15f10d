// A recipe is data: the cleaning, features, model and search that make a model. See docs/recipes.md.
import * as z from "zod";
import { InputError } from "../base/errors.ts";
import { loadFeatureType } from "../features/feature.ts";
import { cleaningStepSchema, type FeatureSpec, featureSpecSchema, settingsOf, sourceOf } from "../features/spec.ts";
import { isAspectFamily, loadAspectFamily } from "../models/aspects/families.ts";
import { loadFamily } from "../models/families/by-name.ts";
import { spaceSchema } from "../search/space.ts";

/** What a search, or a choice among recipes, can make as high as possible. */
export const GOALS = ["macro-f1", "accuracy", "macro-recall"] as const;

const searchSchema = z
  .strictObject({
    optimizer: z.string(),
    /** The search ends at whichever budget is spent first. */
    trials: z.int().positive().optional(),
    seconds: z.number().positive().optional(),
    population: z.int().positive().optional(),
    metric: z.enum(GOALS).default("macro-f1"),
    space: spaceSchema,
  })
  .refine(({ trials, seconds }) => trials || seconds, 'give a budget of "trials" or "seconds"');

const recipeSchema = z.strictObject({
  name: z.string().default("custom"),
  description: z.string().default(""),
  clean: z.array(cleaningStepSchema).default([]),
  features: z.array(featureSpecSchema).default([]),
  /** `balanced` gives every class the same total weight. */
  classWeights: z.union([z.enum(["none", "balanced"]), z.record(z.string(), z.number().positive())]).default("none"),
  model: z.looseObject({ family: z.string() }),
  /** What `tune` searches, by dotted path, such as `model.learningRate`. Training ignores it. */
  tunable: spaceSchema.optional(),
  /** A search that is part of the method, and so runs whenever the recipe is trained. */
  search: searchSchema.optional(),
});

/** A recipe with every default filled in. */
export type Recipe = z.output<typeof recipeSchema>;
/** A recipe as a user writes it. */
export type RecipeInput = z.input<typeof recipeSchema>;
export type Goal = (typeof GOALS)[number];

/** Validates a recipe, with the settings of its family and features. `origin` names it in error messages. */
export async function parseRecipe(value: unknown, origin = "The recipe"): Promise<Recipe> {
  const check = <T>(schema: z.ZodType<T>, part: unknown, ...where: PropertyKey[]): T => {
    const { data, error } = schema.safeParse(part);
    if (!error) return data;
    const faults = error.issues.map(
      ({ path, message }) => `${[...where, ...path].join(".") || "top level"}: ${message}`,
    );
    throw new InputError(`${origin} is not valid.\n  ${faults.join("\n  ")}`);
  };
  const recipe = check(recipeSchema, value);

  const features: FeatureSpec[] = [];
  for (const [position, spec] of recipe.features.entries()) {
    const type = await loadFeatureType(spec.type);
    if (type.derived ? sourceOf(recipe.features, position) < 0 : spec.from !== undefined) {
      const fix = type.derived ? 'is computed from another feature: name an earlier one in "from"' : 'takes no "from"';
      throw new InputError(`${origin} is not valid.\n  features.${position}: ${spec.type} ${fix}.`);
    }
    features.push({ ...spec, ...(check(type.settings, settingsOf(spec), "features", position) as object) });
  }

  const { family: name, ...settings } = recipe.model;
  const family = await (isAspectFamily(name) ? loadAspectFamily(name) : loadFamily(name));
  if ("readsMatrix" in family && family.readsMatrix && features.length === 0) {
    throw new InputError(`${origin} needs features for the ${name} family, such as "features": [{"type": "words"}].`);
  }
  return { ...recipe, features, model: { family: name, ...(check(family.settings, settings, "model") as object) } };
}
