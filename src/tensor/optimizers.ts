// Updates run in place on the arrays that the graph reads. The runtime's binding copies every output, so updating
// inside the graph would copy the weights and both moments on every step, where this copies only the gradient.
import type { Weights } from "./weights.ts";

export const OPTIMIZERS = ["adam", "adamw", "rmsprop", "adagrad"] as const;

export interface OptimizerSettings {
  name: (typeof OPTIMIZERS)[number];
  learningRate: number;
  /** AdamW only; 0.01 unless given. Biases and gains are not decayed. */
  weightDecay?: number;
  /** The greatest length of the whole gradient. */
  clipNorm?: number;
}

export interface Gradient {
  name: string;
  values: Float32Array;
  /** For a table: the distinct rows that `values` holds. Other rows, and their moments, stay as they are. */
  rows?: Int32Array;
  decays: boolean;
}

export interface OptimizerState {
  steps: number;
  means: Weights;
  squares: Weights;
}

/** The numbers that tell the four rules apart. The defaults are PyTorch's. */
const RULES = {
  adam: { meanDecay: 0.9, squareDecay: 0.999, squareGain: 0.001, epsilon: 1e-8 },
  adamw: { meanDecay: 0.9, squareDecay: 0.999, squareGain: 0.001, epsilon: 1e-8 },
  rmsprop: { meanDecay: 0, squareDecay: 0.99, squareGain: 0.01, epsilon: 1e-8 },
  adagrad: { meanDecay: 0, squareDecay: 1, squareGain: 1, epsilon: 1e-10 },
};

type Step = (typeof RULES)["adam"] & { rate: number; shrink: number; gradientScale: number };

function update(weight: Float32Array, mean: Float32Array, square: Float32Array, gradient: Gradient, step: Step): void {
  const { meanDecay, squareDecay, squareGain, epsilon, rate, gradientScale } = step;
  const { values, rows } = gradient;
  const meanGain = 1 - meanDecay;
  const shrink = gradient.decays ? step.shrink : 1;
  const rowCount = rows ? rows.length : 1;
  const width = (values.length / rowCount) | 0;
  for (let row = 0; row < rowCount; row++) {
    let at = rows ? rows[row] * width : 0;
    for (let from = row * width, end = from + width; from < end; from++, at++) {
      const slope = values[from] * gradientScale;
      const newMean = meanDecay * mean[at] + meanGain * slope;
      const newSquare = squareDecay * square[at] + squareGain * slope * slope;
      mean[at] = newMean;
      square[at] = newSquare;
      weight[at] = weight[at] * shrink - (rate * newMean) / (Math.sqrt(newSquare) + epsilon);
    }
  }
}

function sumOfSquares(values: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at] * values[at];
  return sum;
}

/** Takes one step, changing `weights` and `state`. `rateFactor` comes from the schedule. */
export function applyGradients(
  weights: Weights,
  gradients: Gradient[],
  state: OptimizerState,
  { name, learningRate, weightDecay = 0.01, clipNorm }: OptimizerSettings,
  rateFactor = 1,
): void {
  const rule = RULES[name];
  const rate = learningRate * rateFactor;
  state.steps++;
  // Adam's two bias corrections, folded into the rate and epsilon.
  const squareCorrection = rule.meanDecay ? Math.sqrt(1 - rule.squareDecay ** state.steps) : 1;
  const norm = () => Math.sqrt(gradients.reduce((sum, { values }) => sum + sumOfSquares(values), 0));
  const step = {
    ...rule,
    epsilon: rule.epsilon * squareCorrection,
    rate: (rate * squareCorrection) / (1 - rule.meanDecay ** state.steps),
    shrink: name === "adamw" ? 1 - rate * weightDecay : 1,
    gradientScale: clipNorm ? Math.min(1, clipNorm / norm()) : 1,
  };
  for (const gradient of gradients) {
    const weight = weights[gradient.name];
    state.means[gradient.name] ??= new Float32Array(weight.length);
    state.squares[gradient.name] ??= new Float32Array(weight.length);
    update(weight, state.means[gradient.name], state.squares[gradient.name], gradient, step);
  }
}
