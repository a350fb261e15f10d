// What `train` does with no recipe named: tries the quick ones on validation rows, and keeps the best.
import { nestedSubsets } from "../evaluation/splits.ts";
import { argmax } from "../math/probability.ts";
import type { Dataset } from "../models/dataset.ts";
import type { Goal, Recipe } from "../models/recipe.ts";
import { DEFAULT_SEED, fitRecipe, type RecipeFitOptions } from "../models/recipe-fit.ts";
import { assess, type Learner } from "./assess.ts";
import { loadRecipe } from "./recipes.ts";
import { scoreOn, validationSplits, withoutCalibration } from "./validation.ts";

/** A tie goes to the earlier one. */
const QUICK_RECIPES = ["svm", "keyword-svm", "phrase-svm", "nb-svm", "char-svm"];
/** The choice is made on a sample of about this much text. */
const CHARACTERS_TO_CHOOSE_ON = 12e6;
/** Character n-grams take some 60 bytes of memory for each character of text. */
const MOST_CHARACTERS_TO_SPELL = 30e6;

export interface Candidate {
  recipe: string;
  /** On validation rows, by the chosen metric. */
  score: number;
}

export async function chooseRecipe(
  data: Dataset,
  goal: Goal,
  options: RecipeFitOptions,
): Promise<{ best: Recipe; candidates: Candidate[] }> {
  const { seed = DEFAULT_SEED, onProgress } = options;
  const characters = data.texts.reduce((sum, text) => sum + text.length, 0);
  const recipes = (await Promise.all(QUICK_RECIPES.map(loadRecipe))).filter(
    ({ features }) => characters <= MOST_CHARACTERS_TO_SPELL || features.every(({ type }) => type !== "characters"),
  );
  const share = CHARACTERS_TO_CHOOSE_ON / characters;
  const sample = share < 1 ? data.subset(nestedSubsets(data, [share], seed)[0]) : data;
  const splits = validationSplits(sample, seed);

  let done = 0;
  const learners = recipes.map(
    (recipe): Learner =>
      (train, quietly) => {
        onProgress?.({
          stage: "Trying the quick recipes",
          done: done++,
          total: recipes.length * splits.length,
          detail: recipe.name,
        });
        return fitRecipe(withoutCalibration(recipe), train, quietly);
      },
  );
  const { tested, results } = await assess(learners, sample, splits, { ...options, onProgress: undefined });
  const scores = results.map(({ guesses }) => scoreOn(goal, tested.targets, guesses));
  return {
    best: recipes[argmax(scores)],
    candidates: recipes.map(({ name }, at) => ({ recipe: name, score: scores[at] })),
  };
}
