import { type Guesses, guessedClasses, isRight, type Truth, trueClasses } from "./outcomes.ts";

export interface Mistake {
  text: string;
  truth: string[];
  guess: string[];
  /** How sure the model was of the most wrong part of its answer. Absent for a model without probabilities. */
  confidence?: number;
}

/** The wrong answers that the model was surest of, each text once. They often point to wrong labels too. */
export function worstErrors(truth: Truth, guesses: Guesses, texts: readonly string[], count = 25): Mistake[] {
  const { classes, multiLabel } = truth;
  const { probabilities } = guesses;
  const mistakes = new Map<string, Mistake>();
  texts.forEach((text, row) => {
    const [right, given] = [trueClasses(truth, row), guessedClasses(truth, guesses, row)];
    if (!given || isRight(right, given)) return;
    const stated = probabilities?.subarray(row * classes.length, (row + 1) * classes.length);
    const added = given.filter((label) => !right.includes(label));
    const missed = multiLabel ? right.filter((label) => !given.includes(label)) : [];
    mistakes.set(text, {
      text,
      truth: right.map((label) => classes[label]),
      guess: given.map((label) => classes[label]),
      confidence:
        stated && Math.max(...added.map((label) => stated[label]), ...missed.map((label) => 1 - stated[label])),
    });
  });
  return [...mistakes.values()].sort((a, b) => (b.confidence ?? 0) - (a.confidence ?? 0)).slice(0, count);
}
