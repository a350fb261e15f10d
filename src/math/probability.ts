type Scores = Float32Array | Float64Array;

export function sigmoid(value: number): number {
  return 1 / (1 + Math.exp(-value));
}

/** The position of the largest of `width` values, counted from `start`. Ties go to the first. */
export function argmax(values: ArrayLike<number>, start = 0, width = values.length): number {
  let best = 0;
  for (let at = 1; at < width; at++) if (values[start + at] > values[start + best]) best = at;
  return best;
}

/** Turns `width` scores from `start` on into probabilities, in place. */
export function softmax(scores: Scores, start = 0, width = scores.length): void {
  const top = scores[start + argmax(scores, start, width)];
  let sum = 0;
  for (let at = start; at < start + width; at++) {
    scores[at] = scores[at] === top ? 1 : Math.exp(scores[at] - top);
    sum += scores[at];
  }
  for (let at = start; at < start + width; at++) scores[at] /= sum;
}

/** Turns each row of a row-major table of scores into probabilities, in place. */
export function softmaxRows<T extends Scores>(scores: T, width: number): T {
  for (let start = 0; start < scores.length; start += width) softmax(scores, start, width);
  return scores;
}
