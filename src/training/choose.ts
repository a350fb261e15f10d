// What `train` does with no recipe named: tries the quick ones on validation rows, and keeps the best.
import { InputError } from "../base/errors.ts";
import { nestedSubsets } from "../evaluation/splits.ts";
import { classSizes } from "../features/presence.ts";
import type { FeatureSpec } from "../features/spec.ts";
import { argmax } from "../math/probability.ts";
import type { Dataset } from "../models/families/dataset.ts";
import { arePolarities } from "../models/families/hybrid/adapted/family.ts";
import { DEFAULT_SEED, type RecipeFitOptions } from "../recipes/fit.ts";
import { loadRecipe } from "../recipes/named.ts";
import type { Goal, Recipe } from "../recipes/recipe.ts";
import { validate, validationSplits } from "./validation.ts";

/** A tie goes to the earlier one. */
const QUICK_RECIPES = ["svm", "keyword-svm", "phrase-svm", "nb-svm", "char-svm"];
/** The choice is made on a sample of about this much text. */
const CHARACTERS_TO_CHOOSE_ON = 12e6;
/** Character n-grams take some 60 bytes of memory for each character of text. */
const MOST_CHARACTERS_TO_SPELL = 30e6;

/**
 * A few hundred rows choose mostly by luck. So a recipe that starts from nothing must lead the adapted built-in model
 * by what this many texts of the smallest class are worth.
 */
const LEAD_TO_REPLACE_ADAPTED = { texts: 3, most: 0.1 };

/** A linear model has a weight for each term and class, and each class takes its own passes over all the text. */
const MANY_CLASSES = { from: 30, mostWeights: 30e6, mostWork: 100e6 };

export interface Candidate {
  recipe: string;
  /** On validation rows, by the chosen metric. */
  score: number;
}

function withFewerTerms(recipe: Recipe, classCount: number): Recipe {
  if (classCount <= MANY_CLASSES.from) return recipe;
  const maxTerms = Math.floor(MANY_CLASSES.mostWeights / classCount);
  const capped = (spec: FeatureSpec) => (["words", "characters"].includes(spec.type) ? { ...spec, maxTerms } : spec);
  return { ...recipe, features: recipe.features.map(capped) };
}

export async function chooseRecipe(
  data: Dataset,
  goal: Goal,
  options: RecipeFitOptions,
): Promise<{ best: Recipe; candidates: Candidate[] }> {
  const { seed = DEFAULT_SEED, onProgress } = options;
  const characters = data.texts.reduce((sum, text) => sum + text.length, 0);
  const adapts = !data.targets.multiLabel && arePolarities(data.targets.classes);
  const { length: classCount } = data.targets.classes;
  const isHeavy = classCount > MANY_CLASSES.from && characters * classCount > MANY_CLASSES.mostWork;
  const spells = characters <= MOST_CHARACTERS_TO_SPELL && !isHeavy;
  const recipes = (await Promise.all([...(adapts ? ["adapted"] : []), ...QUICK_RECIPES].map(loadRecipe)))
    .filter(({ features }) => spells || features.every(({ type }) => type !== "characters"))
    .map((recipe) => withFewerTerms(recipe, classCount));
  const share = CHARACTERS_TO_CHOOSE_ON / characters;
  const sample = share < 1 ? data.subset(nestedSubsets(data, [share], seed)[0]) : data;
  const splits = validationSplits(sample, seed).slice(0, isHeavy ? 1 : undefined);

  const scores = recipes.map(() => 0);
  const refusals = new Map<Recipe, InputError>();
  for (const [fold, split] of splits.entries()) {
    const rows = sample.divide(split);
    for (const [at, recipe] of recipes.entries()) {
      const [done, total] = [fold * recipes.length + at, splits.length * recipes.length];
      onProgress?.({ stage: "Trying the quick recipes", done, total, detail: recipe.name });
      try {
        scores[at] += (await validate(recipe, rows, goal, { ...options, onProgress: undefined })) / splits.length;
      } catch (error) {
        // A few short texts may leave one recipe with no terms, and still suit another.
        if (!(error instanceof InputError)) throw error;
        refusals.set(recipe, error);
      }
    }
  }
  const usable = recipes.filter((recipe) => !refusals.has(recipe));
  if (usable.length === 0) throw refusals.get(recipes[0]);
  const candidates = usable.map((recipe) => ({ recipe: recipe.name, score: scores[recipes.indexOf(recipe)] }));
  const smallest = Math.min(...classSizes(sample.targets).filter(Boolean));
  const lead = Math.min(LEAD_TO_REPLACE_ADAPTED.texts / smallest, LEAD_TO_REPLACE_ADAPTED.most);
  const best = argmax(candidates.map(({ recipe, score }) => score + (recipe === "adapted" ? lead : 0)));
  return { best: usable[best], candidates };
}
