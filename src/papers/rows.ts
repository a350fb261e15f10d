// The subsets and splits that the papers call for.

import { polarityOf } from "../base/polarity.ts";
import { formatCount } from "../base/wording.ts";
import { trueClasses } from "../evaluation/outcomes.ts";
import { holdOut, nestedSubsets } from "../evaluation/splits.ts";
import { Random } from "../math/random.ts";
import { Dataset, type Fold } from "../models/families/dataset.ts";

const everyRow = (data: Dataset) => data.labels.map((_, row) => row);

/** Stratified, with copies of a text on one side. */
export function honestSplit(data: Dataset, testShare: number, seed: number): Fold {
  return data.divide(holdOut(data, testShare, seed));
}

/** As the papers split: a text may be tested although its copy was trained on. */
export function paperSplit(data: Dataset, testShare: number, seed: number): Fold {
  return data.divide(holdOut({ labels: data.labels, groups: everyRow(data) }, testShare, seed));
}

/** The test rows that have no copy among the training rows. Both must be parts of one dataset. */
export function unseenRows({ train, test }: Fold): Int32Array {
  const [trained, { groups }] = [new Set(train.groups), test];
  return everyRow(test).filter((row) => !trained.has(groups[row]));
}

/** A stratified sample of about `rows`, or the data itself if it has no more. */
export function sampleOf(data: Dataset, rows: number, seed: number): Dataset {
  const share = rows / data.texts.length;
  return share >= 1 ? data : data.subset(nestedSubsets(data, [share], seed)[0]);
}

export function upToPerClass(data: Dataset, most: number, seed: number): Dataset {
  const taken = data.targets.classes.map(() => 0);
  const shuffled = new Random(seed).permutation(data.labels.length);
  return data.subset(shuffled.filter((row) => taken[data.labels[row]]++ < most).sort());
}

/** The rows of some classes, as data that knows only those. */
function withClasses(data: Dataset, classes: string[]): Dataset {
  const places = data.targets.classes.map((name) => classes.indexOf(name));
  const { texts, labels } = data.subset(everyRow(data).filter((row) => places[data.labels[row]] >= 0));
  return new Dataset(texts, { classes, multiLabel: false, labels: labels.map((label) => places[label]) });
}

/** The negative and positive rows, where the classes' names say which those are and there are others too. */
export function withoutNeutral(data: Dataset): Dataset | undefined {
  const { classes } = data.targets;
  const polar = classes.filter((name) => polarityOf(name));
  return polar.length >= 2 && polar.length < classes.length ? withClasses(data, polar) : undefined;
}

/** Multi-label data with each row once, under its rarest label. Rows with no label are left out. */
export function underRarestLabel(data: Dataset): Dataset {
  const labelled = everyRow(data).filter((row) => trueClasses(data.targets, row).length > 0);
  const { texts, labels } = data.subset(labelled);
  return new Dataset(texts, { classes: data.targets.classes, multiLabel: false, labels });
}

export function describeFold({ train, test }: Fold): string {
  return `Trained on ${formatCount(train.texts.length)} rows and tested on ${formatCount(test.texts.length)}.`;
}
