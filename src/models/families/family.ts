// What a family of models offers to training. Each lives in `<kind>/<name>/family.ts` and exports `family`.

import type { ZodType } from "zod";
import type { SparseMatrix } from "../../math/sparse.ts";
import type { Epoch } from "../../tensor/train.ts";
import type { TokenRows } from "../../text/token-rows.ts";
import type { Aspect, Model, ModelInfo } from "../contract.ts";
import type { RunOptions } from "../options.ts";
import type { TaskRunner } from "./fitting/tasks.ts";

/** The same rows in the three forms a family may read. Each form is made on first use. */
export interface Inputs {
  /** As the user wrote them. */
  readonly texts: readonly string[];
  /** After the recipe's cleaning. */
  tokens(): TokenRows;
  /** After the recipe's features and selection. */
  matrix(): SparseMatrix;
}

export interface Targets {
  classes: string[];
  multiLabel: boolean;
  /** The class index of each row; with `values`, its strongest class. */
  labels: Int32Array;
  /** Row-major, one per class: 0 or 1 for multi-label data, or a teacher's probabilities. */
  values?: Float32Array;
  /** Per row, from the recipe's class weights. Absent means all 1. */
  weights?: Float32Array;
  /** For aspect data: the terms marked in each row. */
  aspects?: Aspect[][];
}

export interface Examples {
  inputs: Inputs;
  targets: Targets;
}

export type { Epoch };

export interface FitOptions<State = unknown> extends RunOptions {
  seed: number;
  threads: number;
  /** Rows kept out of the fit, for early stopping and calibration. Never test rows. */
  validation?: Examples;
  /** The state to keep training, for an incremental family. */
  previous?: State;
  /** A file that a slow family saves to as it goes, and continues from when the file exists. */
  checkpoint?: string;
  /** Runs a distributed family's tasks on a cluster. Without it, they run here. */
  cluster?: TaskRunner;
  /** Called after each epoch. Returning true ends training, which lets a search drop a hopeless trial. */
  shouldStop?(history: readonly Epoch[]): boolean;
}

export interface Fit<State> {
  /** Plain data: JSON values and typed arrays, as the model file stores them. */
  state: State;
  history?: Epoch[];
}

/** Probabilities, row-major. They sum to one per row, except for multi-label data. */
export interface Predictor {
  predict(inputs: Inputs): Promise<Float32Array>;
  predictSync?(inputs: Inputs): Float32Array;
}

/** In place of a predictor, from a family that reads raw texts and itself decides which to leave unscored. */
export type ModelMaker = (info: ModelInfo) => Model;

export interface Family<Settings = unknown, State = unknown, Opened = Predictor> {
  /** Validates the recipe's `model` object, less its `family` key, and fills in every default. */
  settings: ZodType<Settings>;
  /** Whether it needs the recipe's features. */
  readsMatrix: boolean;
  /** Whether it runs on ONNX Runtime. */
  native: boolean;
  incremental: boolean;
  /** Whether it hands its slow work to `FitOptions.cluster`. */
  distributed?: boolean;
  /** Whether `fit` takes multi-label targets. If not, it is fitted once per label. */
  multiLabel: boolean;
  /** Whether it stops early or calibrates on `FitOptions.validation`. */
  wantsValidation: boolean;
  fit(examples: Examples, settings: Settings, options: FitOptions<State>): Promise<Fit<State>>;
  open(state: State, options: RunOptions): Promise<Opened>;
}

export type AnyFamily = Family<unknown, unknown, Predictor | ModelMaker>;
