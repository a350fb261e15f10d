// The options that train, tune, compare, evaluate and reproduce share.
import * as z from "zod/mini";
import {
  callback,
  choice,
  force,
  grouped,
  type OptionsOf,
  option,
  path,
  seed,
  toggle,
  wholeNumber,
} from "../base/options.ts";
import type { Input } from "../io/input.ts";
import { columnOptions, dateOptions, fileOptions } from "../io/options.ts";
import { runOptions } from "../models/options.ts";
import type { RecipeChoice } from "../recipes/named.ts";
import { GOALS } from "../recipes/recipe.ts";

const isName = (value: unknown) => typeof value === "string" && value !== "";

export function inputOption(help: string) {
  const type = z.custom<Input>((value) => isName(value) || Array.isArray(value));
  return option(type, { help, expects: "a path or a list of rows", typed: "text", placeholder: "file", path: true });
}

export const recipeChoice = () =>
  z.custom<RecipeChoice>((value) => isName(value) || (typeof value === "object" && value && !Array.isArray(value)));

export function recipeOption(help: string) {
  const expects = "a name, a path or a recipe";
  return option(recipeChoice(), { help, expects, typed: "text", placeholder: "recipe", short: "r", path: true });
}

/** What every command that reads labelled texts has. */
export const labelledOptions = {
  /** Such as `"1-2=negative,3=,4-5=positive"`, or `{ "1-2": "negative", "3": "", "4-5": "positive" }`. */
  labelMap: option(z.union([z.string(), z.record(z.string(), z.string())]), {
    help: 'rename, merge or drop labels: "1-2=negative,3=,4-5=positive"',
    expects: 'text such as "1-2=negative,4-5=positive"',
    typed: "text",
    placeholder: "map",
  }),
  labelWith: path("model", "take the labels from a model, such as textblob"),
  seed,
  force,
  ...runOptions,
  onNote: callback<(message: string) => void>("is told at once of what the result's notes will list"),
  text: columnOptions.text,
  label: columnOptions.label,
  ...fileOptions,
};

export const report = path("file", "also write an HTML page with the charts and the worst errors");

/** Copies and reposts of a text always stay on one side. */
export const splitOptions = {
  ...grouped("Rows to measure on", {
    holdout: option(z.number().check(z.gte(0), z.lt(1)), {
      help: "the share of rows to hold out (default: 0.2)",
      expects: "a share from 0 to below 1, such as 0.2",
      typed: "number",
      placeholder: "share",
    }),
    split: choice(["stratified", "time"], "time measures on the latest rows"),
    folds: wholeNumber("count", 2, "cross-validate instead"),
    test: inputOption("measure on this file instead"),
  }),
  time: columnOptions.time,
  ...dateOptions,
};

/** What `train` and `tune` share. */
export const fittingOptions = {
  output: path("model", "the model file to write", { short: "o" }),
  metric: choice(GOALS, "choose by macro-f1 (the default), accuracy or macro-recall", { placeholder: "name" }),
  teacher: path("model", "learn a model's probabilities from unlabelled text"),
  refit: toggle("fit the saved model again with the held-out rows (default when no recipe is named)", {
    negated: "save the very model that was measured",
  }),
  learningCurve: toggle("also measure on growing shares of the training rows"),
  resume: toggle("continue an interrupted run of the same command"),
  report,
  ...splitOptions,
  ...labelledOptions,
};

export type LabelledOptions = OptionsOf<typeof labelledOptions>;
export type SplitOptions = OptionsOf<typeof splitOptions>;
