// The teachers as `accurate` ships them: calibrated, and rounded to bytes.
import type { AdapterFile } from "../../src/models/built-in/accurate.ts";
import type { FinetuneState } from "../../src/models/families/neural/finetune/family.ts";
import { type Calibration, calibrated } from "./calibration.ts";

const MOST_STEPS = 127;

function inBytes(weight: Float32Array) {
  const step = weight.reduce((most, value) => Math.max(most, Math.abs(value)), 0) / MOST_STEPS;
  return { step, steps: Int8Array.from(weight, (value) => Math.round(value / step)) };
}

export function adapterFile(state: FinetuneState, calibration: Calibration): AdapterFile {
  const { head, bias } = calibrated(state.weights["output.weight"], state.weights["output.bias"], calibration);
  const weights = Object.entries({ ...state.weights, "output.weight": head, "output.bias": bias });
  return { ...state, weights: Object.fromEntries(weights.map(([name, weight]) => [name, inBytes(weight)])) };
}
