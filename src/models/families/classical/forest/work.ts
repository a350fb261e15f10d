import type { ForestMatrix } from "./node-index.ts";
import type { ForestSettings } from "./settings.ts";

export interface ForestWork {
  settings: ForestSettings;
  matrix: ForestMatrix;
  labels: Int32Array;
  /** The row weights of each forest: first the model's own, then those for calibration. */
  fits: Float32Array[];
  classCount: number;
  featuresPerSplit: number;
  /** One per task. */
  seeds: Int32Array;
}
