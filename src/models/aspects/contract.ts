import type { ZodType } from "zod";
import type { Aspect } from "../contract.ts";
import type { Fit, FitOptions } from "../families/family.ts";

export interface AspectModel {
  /** Runs on ONNX Runtime, and so must stay on one thread of the process. */
  readonly native: boolean;
  /** Each text's aspects, in reading order. */
  find(texts: readonly string[]): Promise<Aspect[][]>;
  /** The polarity of terms that are already marked, whatever label they carry. */
  judge(texts: readonly AspectText[]): Promise<string[][]>;
}

/** A text with every one of its aspects marked. */
export interface AspectText {
  text: string;
  aspects: Aspect[];
}

export interface AspectExample extends AspectText {
  /** Some aspects may be unmarked, so the text teaches only the polarity of those that are. */
  partial?: boolean;
}

/** Tokens `first` up to `end`. */
export interface Span {
  first: number;
  end: number;
}

export interface AspectFitOptions extends Omit<FitOptions, "validation" | "previous" | "shouldStop"> {
  /** The polarities to learn. A term with any other label teaches only where terms stand. */
  classes: string[];
}

/** What a kind of aspect model offers to training. */
export interface AspectFamily<Settings = unknown, State = unknown> {
  settings: ZodType<Settings>;
  fit(examples: readonly AspectExample[], settings: Settings, options: AspectFitOptions): Promise<Fit<State>>;
}
