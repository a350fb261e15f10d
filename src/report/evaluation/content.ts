// What the evaluation page can show. Each part is drawn only when it is given.
import type { ExtractionMetrics } from "../../evaluation/aspects.ts";
import type { Metrics } from "../../evaluation/metrics.ts";
import type { Difference } from "../../evaluation/significance.ts";
import type { Mistake } from "../../evaluation/worst-errors.ts";

export interface EpochScores {
  loss: number;
  accuracy: number;
  validationLoss?: number;
  validationAccuracy?: number;
}

export interface LearningPoint {
  /** How many rows the model was fitted on. */
  rows: number;
  accuracy: number;
  macroF1: number;
  /** On the rows it was fitted on. */
  trainAccuracy?: number;
}

export interface ComparedModel {
  name: string;
  metrics: Metrics;
  /** From the best model, which itself has none. */
  difference?: Difference;
  fitSeconds?: number;
  /** For a model of aspects. */
  extraction?: ExtractionMetrics;
}

export interface TuningRun {
  /** The optimizer. */
  name: string;
  /** The validation loss of each trial, in order. Lower is better. */
  losses: number[];
}

export interface EvaluationContent {
  title: string;
  /** How the figures came about, such as `{ Data: "posts.csv", Recipe: "svm", Split: "stratified 80/20, seed 1" }`. */
  facts: Record<string, string>;
  /** The model that made the labels, when they did not come with the file. */
  labelledBy?: string;
  /** Of the one model, or of the best among those compared. */
  metrics: Metrics;
  /** For labels that are polarities: the built-in model on the same rows, and its difference from `metrics`. */
  builtIn?: ComparedModel;
  worstErrors?: Mistake[];
  history?: EpochScores[];
  learningCurve?: LearningPoint[];
  comparison?: ComparedModel[];
  tuning?: TuningRun[];
}
