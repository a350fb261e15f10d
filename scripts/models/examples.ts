import { POLARITIES } from "../../src/base/polarity.ts";
import { argmax, softmaxRows } from "../../src/math/probability.ts";
import { Random } from "../../src/math/random.ts";
import type { Examples, Targets } from "../../src/models/families/family.ts";
import { inputsOf } from "../../src/recipes/model.ts";
import { tokenizeAll } from "../../src/text/token-rows.ts";
import type { Example } from "./corpus.ts";

/** Within each source every class weighs the same, so that no set's mix of classes becomes the model's bias. */
export function balancingWeights(rows: readonly Example[]): Float32Array {
  const counts = new Map<string, number[]>();
  for (const { source, label } of rows) {
    if (!counts.has(source)) counts.set(source, [0, 0, 0]);
    (counts.get(source) as number[])[label]++;
  }
  return Float32Array.from(rows, ({ source, label }) => {
    const present = (counts.get(source) as number[]).filter(Boolean);
    return present.reduce((sum, count) => sum + count) / present.length / (counts.get(source) as number[])[label];
  });
}

export const textInputs = (texts: readonly string[]) => inputsOf({ texts, tokens: () => tokenizeAll(texts) });

export function polarityExamples(rows: readonly Example[], targets: Partial<Targets> = {}): Examples {
  return {
    inputs: textInputs(rows.map(({ text }) => text)),
    targets: {
      classes: [...POLARITIES],
      multiLabel: false,
      labels: Int32Array.from(rows, ({ label }) => label),
      weights: balancingWeights(rows),
      ...targets,
    },
  };
}

/** Shuffles rows, and keeps no more of each kind than its limit. */
export function draw<Row>(rows: readonly Row[], kindOf: (row: Row) => string, limitOf: (row: Row) => number): Row[] {
  const taken = new Map<string, number>();
  return new Random(1).shuffle([...rows]).filter((row) => {
    const kind = kindOf(row);
    return (taken.set(kind, (taken.get(kind) ?? 0) + 1).get(kind) as number) <= limitOf(row);
  });
}

export const sourceAndLabel = ({ source, label }: Example) => `${source} ${label}`;

export const probabilitiesOf = (logits: Float32Array) => softmaxRows(logits.slice(), logits.length);

/** From -1 for surely negative to 1 for surely positive. */
export function lean(logits: Float32Array): number {
  const [negative, , positive] = probabilitiesOf(logits);
  return positive - negative;
}

/** A text with the probabilities that a student should give it. */
export interface SoftExample {
  text: string;
  target: ArrayLike<number>;
  weight: number;
}

/** People disagree about a share of labels, so none is taken as certain. */
const SMOOTHING = 0.06;

/** A label, mixed with a teacher's opinion where there is one. `trust` is the label's share of that mix. */
export function targetOf(label: number, logits?: Float32Array, trust = 0.5): number[] {
  const opinion = logits ? probabilitiesOf(logits) : POLARITIES.map(() => 1 / POLARITIES.length);
  const share = label < 0 ? 0 : logits ? trust : 1 - SMOOTHING;
  return POLARITIES.map((_, at) => share * Number(at === label) + (1 - share) * opinion[at]);
}

/** Labelled rows, with the classes of each source weighing the same. A teacher's second opinion smooths a label. */
export function balanced(rows: readonly Example[], weight = 1, logits?: Map<string, Float32Array>): SoftExample[] {
  const weights = balancingWeights(rows);
  return rows.map(({ text, label }, row) => ({
    text,
    target: targetOf(label, logits?.get(text)),
    weight: weight * weights[row],
  }));
}

export function softTargets(rows: readonly SoftExample[]): Targets {
  const values = new Float32Array(rows.length * POLARITIES.length);
  for (const [row, { target }] of rows.entries()) values.set(target, row * POLARITIES.length);
  return {
    classes: [...POLARITIES],
    multiLabel: false,
    labels: Int32Array.from(rows, ({ target }) => argmax(target)),
    values,
    weights: Float32Array.from(rows, ({ weight }) => weight),
  };
}

const SHORT_REVIEW = 40;

/** How far a row's own label counts against the teacher's. A thumb on a game is often a joke. */
export function trustIn({ text, source }: Example): number {
  return source.endsWith("/steam") ? 0.3 : text.length <= SHORT_REVIEW ? 0.65 : 0.5;
}
