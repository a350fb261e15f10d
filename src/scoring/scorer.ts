import type { EmotionFinder } from "../models/built-in/emotions/mapping.ts";
import type { Aspect, Model, ModelInfo, Predictions } from "../models/contract.ts";
import type { RunOptions } from "../models/options.ts";
import { openModel } from "./open-model.ts";

/** Which models to score with. Plain data, so that it can be sent to a worker. */
export interface ScorerChoice extends Omit<RunOptions, "onProgress"> {
  /** A built-in name, a file, a folder or `hf:owner/name`. */
  model?: string;
  /** True for the built-in emotion model, or the path of a lexicon in NRC's layout. */
  emotions?: boolean | string;
  /** True for the built-in aspect model, or the path of a trained one. */
  aspects?: boolean | string;
}

export interface Scores extends Predictions {
  /** Per text, strongest first. Empty where the text is unscored. */
  emotions?: string[][];
  aspects?: Aspect[][];
}

/** A model, with the emotion and aspect models that run beside it. */
export interface Scorer {
  readonly info: ModelInfo;
  /** Whether any of its models runs on ONNX Runtime, and so must stay on the main thread. */
  readonly native: boolean;
  score(texts: readonly string[]): Promise<Scores>;
}

async function openEmotions(choice: true | string): Promise<EmotionFinder> {
  if (choice !== true) return (await import("../models/built-in/emotions/lexicon.ts")).openEmotionLexicon(choice);
  const model = (await import("../models/built-in/emotions/built-in.ts")).builtInEmotions();
  return (text) => model.find(text);
}

async function openAspects(choice: true | string, options: RunOptions) {
  return (await import("../models/aspects/open.ts")).openAspectModel(choice === true ? undefined : choice, options);
}

async function predictWithEmotions(
  model: Model,
  findEmotions: EmotionFinder,
  texts: readonly string[],
): Promise<Scores> {
  const emotions: string[][] = new Array(texts.length);
  const addEmotions = (row: number, label: number) => {
    emotions[row] ??= label < 0 ? [] : findEmotions(texts[row]);
  };
  const predictions = model.predictSync?.(texts, addEmotions) ?? (await model.predict(texts));
  for (let row = 0; row < texts.length; row++) addEmotions(row, predictions.labels[row]);
  return { ...predictions, emotions };
}

export async function openScorer(choice: ScorerChoice & RunOptions = {}): Promise<Scorer> {
  const model = await openModel(choice.model, choice);
  const findEmotions = choice.emotions ? await openEmotions(choice.emotions) : undefined;
  const aspectModel = choice.aspects ? await openAspects(choice.aspects, choice) : undefined;
  return {
    info: model.info,
    native: model.native || Boolean(aspectModel?.native),
    async score(texts) {
      const scores = await (findEmotions ? predictWithEmotions(model, findEmotions, texts) : model.predict(texts));
      if (!aspectModel) return scores;
      return {
        ...scores,
        aspects: await aspectModel.find(texts.map((text, row) => (scores.labels[row] < 0 ? "" : text))),
      };
    },
  };
}
