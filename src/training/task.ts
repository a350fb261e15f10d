// What `train`, `evaluate` and `compare` need to know about a kind of model: one that labels texts, or one that finds aspects.
import type { ExtractionMetrics } from "../evaluation/aspects.ts";
import { measure } from "../evaluation/metrics.ts";
import type { Guesses, Truth } from "../evaluation/outcomes.ts";
import { worstErrors } from "../evaluation/worst-errors.ts";
import type { Input } from "../io/input.ts";
import type { ModelCard, ModelInfo } from "../models/contract.ts";
import type { Dataset } from "../models/families/dataset.ts";
import type { RunOptions } from "../models/options.ts";
import type { Recipe } from "../recipes/recipe.ts";
import type { Scorer } from "../scoring/scorer.ts";
import type { Learned, LearnOptions } from "./learn.ts";
import type { LoadedData, LoadOptions } from "./load.ts";
import type { Note } from "./outputs.ts";

export interface TaskModel<Answers = unknown> {
  info: ModelInfo;
  answer(data: Dataset): Promise<Answers>;
}

/** A model's answers beside the right ones: one for each text, or for each marked term. */
export interface Judged {
  truth: Truth;
  guesses: Guesses;
  texts: readonly string[];
  /** What a reader must know to read the figures. */
  facts: Record<string, string>;
  extraction?: ExtractionMetrics;
}

export interface JudgeOptions {
  seed?: number;
  keepNeutral?: boolean;
  note?: Note;
}

/** `Content` is what a model file holds. */
export interface Task<Content extends { recipe: Recipe } = { recipe: Recipe }, Answers = unknown> {
  load(input: Input, options: LoadOptions, note: Note): Promise<LoadedData>;
  /** Without a recipe, the task chooses one. */
  learn(recipe: Recipe | undefined, data: Dataset, options: LearnOptions): Promise<Learned<Content>>;
  withCard(content: Content, card: ModelCard): Content;
  restore(content: Content, options: RunOptions): Promise<TaskModel<Answers>>;
  scorer(content: Content, options: RunOptions): Promise<Scorer>;
  /** Without a name, the built-in model. */
  open(name: string | undefined, options: RunOptions): Promise<TaskModel<Answers>>;
  /** `parts` answer the rows of `tested` in turn. */
  judge(tested: Dataset, info: ModelInfo, parts: Answers[], options: JudgeOptions): Judged;
}

export function figuresOf({ truth, guesses, texts, extraction }: Judged, seed: number) {
  return { metrics: measure(truth, guesses, seed), worstErrors: worstErrors(truth, guesses, texts), extraction };
}
