// The public API. Importing it loads little: what works on files is in on-demand.ts, which loads on first use.
import { requireDependency } from "./base/package.ts";
import type * as commands from "./on-demand.ts";

export { type ErrorCode, InputError } from "./base/errors.ts";
export type { Polarity } from "./base/polarity.ts";
export type { Progress } from "./base/progress.ts";
export type { AnalyzeOptions } from "./commands/analyze.ts";
export type { Collected, CollectOptions } from "./commands/collect.ts";
export type { CompareOptions, Comparison } from "./commands/compare.ts";
export type { EstimateOptions } from "./commands/estimate.ts";
export type { EvaluateOptions } from "./commands/evaluate.ts";
export type { Inspection, InspectOptions } from "./commands/inspect.ts";
export type { ReproduceOptions, Reproduction } from "./commands/reproduce.ts";
export { fuzzyRules } from "./commands/rules.ts";
export type { SampleOptions, SampleResult } from "./commands/sample.ts";
export type { ScoreCounts, ScoreOptions, ScoreResult } from "./commands/score.ts";
export type { SparkOptions } from "./commands/spark.ts";
export type { TrainOptions, TrainResult } from "./commands/train.ts";
export type { TuneOptions } from "./commands/tune.ts";
export type { ExtractionMetrics } from "./evaluation/aspects.ts";
export type { Metrics } from "./evaluation/metrics.ts";
export type { Estimate, SampleCounts, ThemeEstimate } from "./findings/estimate-format.ts";
export type { Cause, Finding } from "./findings/finding-format.ts";
export type { CrossTab, Results, Summary, Theme, Themes } from "./findings/summary-format.ts";
export type { Input } from "./io/input.ts";
export { aspects } from "./models/aspects/built-in.ts";
export { type Emotions, emotions, type Sentiment, sentiment } from "./models/built-in/one-text.ts";
export { explain } from "./models/built-in/sentiment.ts";
export type { Aspect, ModelInfo, WordWeight } from "./models/contract.ts";
export type { FuzzyRule } from "./models/families/hybrid/frnn/rules.ts";
export { locate, type Place } from "./places/locate.ts";
export type { Recipe, RecipeInput } from "./recipes/recipe.ts";
export type { LoadedModel, TextResult } from "./scoring/texts.ts";
export { type MinimizeOptions, minimize } from "./search/minimize.ts";
export type { SearchResult } from "./search/run.ts";
export { type SettingsSearchOptions, search, type Trial } from "./search/search.ts";
export type { ServeOptions, Serving } from "./server/serve.ts";
export { tokenize } from "./text/tokenize.ts";
export type { Evaluation } from "./training/outputs.ts";

type Commands = typeof commands;

/** Loading through a file that bundlers cannot see also keeps native modules and workers out of a user's bundle. */
function onFirstUse<Name extends keyof Commands>(name: Name): Commands[Name] {
  const call = async (...inputs: unknown[]) => (await requireDependency("./dist/on-demand.cjs"))[name](...inputs);
  return call as Commands[Name];
}

// Each function's comment and example stand with its source, and editors show them from there.
export const analyze = onFirstUse("analyze");
export const renderReport = onFirstUse("renderReport");
export const score = onFirstUse("score");
export const inspect = onFirstUse("inspect");
export const loadModel = onFirstUse("loadModel");
export const train = onFirstUse("train");
export const evaluate = onFirstUse("evaluate");
export const compare = onFirstUse("compare");
export const tune = onFirstUse("tune");
export const recipes = onFirstUse("recipes");
export const reproduce = onFirstUse("reproduce");
export const sample = onFirstUse("sample");
export const estimate = onFirstUse("estimate");
export const serve = onFirstUse("serve");
export const collect = onFirstUse("collect");
export const spark = onFirstUse("spark");
