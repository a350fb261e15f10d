import { softmaxRows } from "../../../math/probability.ts";
import type { Inputs, Predictor } from "../family.ts";

export function lightPredictor(predictSync: (inputs: Inputs) => Float32Array): Required<Predictor> {
  return { predictSync, predict: async (inputs) => predictSync(inputs) };
}

/** Row-major class scores to probabilities, in place. */
export function toProbabilities(scores: Float32Array, classCount: number, inverseTemperature: number): Float32Array {
  for (let at = 0; at < scores.length; at++) scores[at] *= inverseTemperature;
  return softmaxRows(scores, classCount);
}

/** Two classes need one score, the second's lead over the first. More classes need one each. */
export function scoreWidth(classCount: number): number {
  return classCount === 2 ? 1 : classCount;
}

/** From `scoreWidth` scores a row to one for each class. */
export function scorePerClass(scores: Float32Array, width: number): Float32Array {
  if (width > 1) return scores;
  const pairs = new Float32Array(2 * scores.length);
  for (let row = 0; row < scores.length; row++) pairs[2 * row + 1] = scores[row];
  return pairs;
}
