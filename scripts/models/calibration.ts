// Scales a model's logits and shifts each class's, for the least log loss on validation rows (vector scaling).
import { softmax } from "../../src/math/probability.ts";
import type { Corpus, Example } from "./corpus.ts";
import { balancingWeights } from "./examples.ts";

const STEPS = 300;
const RATE = 0.5;

export interface Calibration {
  scale: number;
  shifts: number[];
}

/** For other languages, whose labelled posts may not train a model. Chosen on UMSAB's validation rows. */
export const FOREIGN_CALIBRATION = {
  student: { scale: 0.75, shifts: [0, 0.22, 0] },
  teacher: { scale: 0.72, shifts: [0, 0.12, 0] },
};

/** Of the sets in which people chose among three classes, those most like posts and reviews. */
export const calibrationRows = ({ validation }: Corpus) =>
  validation.filter(({ source }) => source === "tweeteval-sentiment" || source === "dynasent");

/** Every source and every class weighs the same. `logits` is row-major. */
export function fitCalibration(rows: readonly Example[], logits: Float32Array): Calibration {
  const width = logits.length / rows.length;
  const sizes = new Map<string, number>();
  for (const { source } of rows) sizes.set(source, (sizes.get(source) ?? 0) + 1);
  const weights = balancingWeights(rows).map(
    (weight, row) => weight / (sizes.get(rows[row].source) as number) / sizes.size,
  );
  const fit = { scale: 1, shifts: Array<number>(width).fill(0) };
  for (let step = 0; step < STEPS; step++) {
    const { scale, shifts } = structuredClone(fit);
    for (const [row, { label }] of rows.entries()) {
      const own = logits.subarray(row * width, (row + 1) * width);
      const errors = own.map((logit, at) => scale * logit + shifts[at]);
      softmax(errors);
      errors[label]--;
      for (let at = 0; at < width; at++) {
        fit.scale -= RATE * weights[row] * errors[at] * own[at];
        fit.shifts[at] -= RATE * weights[row] * errors[at];
      }
    }
  }
  return fit;
}

/** The output layer that gives the calibrated logits. */
export function calibrated(head: Float32Array, bias: Float32Array, { scale, shifts }: Calibration) {
  return { head: head.map((weight) => weight * scale), bias: bias.map((weight, at) => weight * scale + shifts[at]) };
}
