import type { Aspect, ModelInfo, Predictions, RunOptions } from "./contract.ts";
import { openModel } from "./open.ts";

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

export async function openScorer(choice: ScorerChoice & RunOptions = {}): Promise<Scorer> {
  const model = await openModel(choice.model, choice);
  return { info: model.info, native: model.native, score: (texts) => model.predict(texts) };
}
