import { once } from "../../base/once.ts";
import type { Truth } from "../../evaluation/outcomes.ts";
import { holdOut, type LabelledRows, type Split } from "../../evaluation/splits.ts";
import { cleanTokens } from "../../features/cleaning.ts";
import type { CleaningStep } from "../../features/spec.ts";
import { duplicateGroups } from "../../text/duplicates.ts";
import type { Targets } from "./family.ts";

/** Enough for the tokens and features of a recipe or two, without holding every matrix of a long search. */
const MOST_REMEMBERED = 8;

export interface Fold {
  train: Dataset;
  test: Dataset;
}

export function takeTargets(
  { classes, multiLabel, labels, values, weights, aspects }: Targets,
  rows: Int32Array,
): Targets {
  const width = classes.length;
  const taken = values && new Float32Array(rows.length * width);
  return {
    classes,
    multiLabel,
    labels: rows.map((row) => labels[row]),
    values: taken?.map((_, at) => (values as Float32Array)[rows[Math.floor(at / width)] * width + (at % width)]),
    weights: weights && Float32Array.from(rows, (row) => weights[row]),
    aspects: aspects && Array.from(rows, (row) => aspects[row]),
  };
}

/**
 * Texts with their targets. Recipes fitted on the same dataset share its tokens and features.
 *
 * @example
 * const data = new Dataset(texts, { classes: ["no", "yes"], multiLabel: false, labels });
 * const { train, test } = data.divide(holdOut(data, 0.2, 1));
 */
export class Dataset implements LabelledRows {
  private readonly remembered = new Map<string, unknown>();

  constructor(
    readonly texts: readonly string[],
    readonly targets: Targets,
    private readonly findGroups = once(() => duplicateGroups(texts)),
  ) {}

  get labels(): Int32Array {
    return this.targets.labels;
  }

  /** Copies and reposts of a text share a group. */
  get groups(): Int32Array {
    return this.findGroups();
  }

  /** What to measure answers against. */
  get truth(): Truth {
    return { ...this.targets, groups: this.groups };
  }

  subset(rows: Int32Array): Dataset {
    const texts = new Array<string>(rows.length);
    for (let at = 0; at < rows.length; at++) texts[at] = this.texts[rows[at]];
    const { findGroups } = this;
    const groups = once(() => rows.map((row) => findGroups()[row]));
    return new Dataset(texts, takeTargets(this.targets, rows), groups);
  }

  divide({ train, test }: Split): Fold {
    return { train: this.subset(train), test: this.subset(test) };
  }

  /** A stratified hold-out that stays the same objects between calls, so that their features are shared too. */
  carve(share: number, seed: number): Fold {
    return this.remember(`carve ${share} ${seed}`, () => this.divide(holdOut(this, share, seed)));
  }

  tokens(clean: readonly CleaningStep[]) {
    return this.remember(`tokens ${clean}`, () => cleanTokens(this.texts, clean));
  }

  /** What an earlier call made under this key, unless it has gone unused for long. */
  remember<T>(key: string, make: () => T): T {
    const { remembered } = this;
    const value = remembered.has(key) ? (remembered.get(key) as T) : make();
    remembered.delete(key);
    remembered.set(key, value);
    if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.keys().next().value as string);
    return value;
  }
}
