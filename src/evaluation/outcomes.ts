// True and guessed labels, reduced to the distinct outcomes and their counts. Every label metric is a function of
// these, so a bootstrap resamples a few counts instead of every row.
import { argmax } from "../math/probability.ts";
import { groupSizes } from "./splits.ts";

/** The right answers. A model family's `Targets` fits. */
export interface Truth {
  classes: string[];
  multiLabel: boolean;
  labels: Int32Array;
  /** For multi-label data: row-major, 0 or 1 per class. */
  values?: Float32Array;
  /** Copies of a text share a group, and count as one piece of evidence. Without it, every row stands alone. */
  groups?: Int32Array;
}

/** A model's answers, by the class indices of the truth. */
export interface Guesses {
  /** Below 0 where the row was left unscored, which counts as wrong. */
  labels: Int32Array;
  /** Row-major, one per class. Rule-based models have none. */
  probabilities?: Float32Array;
  /** For multi-label data. Without it, the classes with a probability of a half or more apply. */
  labelSets?: number[][];
}

export interface Outcome {
  truth: number[];
  /** One per model. Absent where that model left the row unscored. */
  guesses: (number[] | undefined)[];
}

/** Stands for `count` groups of copies that fared alike. */
interface Cluster {
  /** The outcomes in one such group, as positions in `kinds`, each with its number of rows. */
  members: [kind: number, rows: number][];
  count: number;
}

export interface Outcomes {
  kinds: Outcome[];
  /** The rows of each kind. */
  counts: Float64Array;
  clusters: Cluster[];
}

export function guessesFrom(probabilities: Float32Array, classCount: number): Guesses {
  const rows = new Int32Array(probabilities.length / classCount);
  return { labels: rows.map((_, row) => argmax(probabilities, row * classCount, classCount)), probabilities };
}

function classesFromHalf(values: Float32Array, row: number, width: number): number[] {
  const classes = [];
  for (let at = 0; at < width; at++) if (values[row * width + at] >= 0.5) classes.push(at);
  return classes;
}

export function trueClasses({ multiLabel, values, labels, classes }: Truth, row: number): number[] {
  return multiLabel && values ? classesFromHalf(values, row, classes.length) : [labels[row]];
}

export function guessedClasses(truth: Truth, guesses: Guesses, row: number): number[] | undefined {
  const { labels, probabilities, labelSets } = guesses;
  if (labels[row] < 0) return undefined;
  if (truth.multiLabel && labelSets) return labelSets[row].toSorted((a, b) => a - b);
  if (truth.multiLabel && probabilities) return classesFromHalf(probabilities, row, truth.classes.length);
  return [labels[row]];
}

export function isRight(truth: number[], guess: number[] | undefined): boolean {
  return guess?.length === truth.length && guess.every((label, at) => label === truth[at]);
}

export function countOutcomes(truth: Truth, models: readonly Guesses[]): Outcomes {
  const outcomeAt = (row: number): Outcome => ({
    truth: trueClasses(truth, row),
    guesses: models.map((model) => guessedClasses(truth, model, row)),
  });
  const keyOf = (row: number) =>
    truth.multiLabel
      ? JSON.stringify(outcomeAt(row))
      : models.reduce(
          (key, { labels }) => key * (truth.classes.length + 1) + Math.max(0, labels[row] + 1),
          truth.labels[row],
        );
  const kinds: Outcome[] = [];
  const found = new Map<string | number, number>();
  const kindOf = truth.labels.map((_, row) => {
    const key = keyOf(row);
    if (!found.has(key)) found.set(key, kinds.push(outcomeAt(row)) - 1);
    return found.get(key) as number;
  });
  return tallyOutcomes(kinds, kindOf, truth.groups);
}

/** `kindOf` gives each row's position in `kinds`. */
export function tallyOutcomes(kinds: Outcome[], kindOf: Int32Array, groups?: Int32Array): Outcomes {
  const counts = new Float64Array(kinds.length);
  const alone = new Float64Array(kinds.length);
  const sizes = groups && groupSizes(groups);
  const copied = new Map<number, Map<number, number>>();
  kindOf.forEach((kind, row) => {
    counts[kind]++;
    if (!groups || sizes?.[groups[row]] === 1) alone[kind]++;
    else {
      const members = copied.get(groups[row]) ?? new Map<number, number>();
      copied.set(groups[row], members.set(kind, (members.get(kind) ?? 0) + 1));
    }
  });
  const alike = new Map<string, Cluster>();
  for (const group of copied.values()) {
    const members = [...group].sort(([a], [b]) => a - b);
    alike.set(`${members}`, { members, count: (alike.get(`${members}`)?.count ?? 0) + 1 });
  }
  const single = Array.from(alone, (count, kind): Cluster => ({ members: [[kind, 1]], count }));
  return { kinds, counts, clusters: [...single.filter(({ count }) => count > 0), ...alike.values()] };
}
