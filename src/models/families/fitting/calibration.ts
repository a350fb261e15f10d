// Temperature scaling: class scores become honest probabilities through one factor, fitted on rows that a second fit did
// not see. One factor never changes which class wins, so the model's accuracy and class weights stay as they are.

import { holdOut, kFold } from "../../../evaluation/splits.ts";
import { softmax } from "../../../math/probability.ts";
import { duplicateGroups } from "../../../text/duplicates.ts";
import type { Examples, Targets } from "../family.ts";

export interface Calibrated {
  inverseTemperature: number;
}

export interface CalibrationFold {
  /** The row weights to fit with: 0 for the held-out rows. */
  weights: Float32Array;
  heldOut: Int32Array;
}

const FOLDS = 5;
const HELD_OUT_ROWS = { enough: 1000, most: 5000 };
/** An update with fewer rows keeps the temperature it had. */
const FEWEST_ROWS_TO_RECALIBRATE = 500;
const INVERSE_TEMPERATURE = { least: 0.01, most: 100, halvings: 12 };

/** The members of an ensemble, and the labels of multi-label data, are fitted on the same texts. */
const groupsOfTexts = new WeakMap<readonly string[], Int32Array>();

export function rowWeights({ weights, labels }: Targets): Float32Array {
  return weights ?? new Float32Array(labels.length).fill(1);
}

/** As few folds as give enough held-out rows: one for 5,000 rows or more. */
export function calibrationFolds({ inputs, targets }: Examples, seed: number, isUpdate: boolean): CalibrationFold[] {
  const { labels } = targets;
  if (isUpdate && labels.length < FEWEST_ROWS_TO_RECALIBRATE) return [];
  const rows = { labels, groups: groupsOfTexts.get(inputs.texts) ?? duplicateGroups(inputs.texts) };
  groupsOfTexts.set(inputs.texts, rows.groups);
  if (!rows.groups.includes(FOLDS - 1)) return [];
  const needed = Math.ceil((FOLDS * HELD_OUT_ROWS.enough) / labels.length);
  const splits =
    needed > 1
      ? kFold(rows, FOLDS, seed).slice(0, needed)
      : [holdOut(rows, Math.min(1 / FOLDS, HELD_OUT_ROWS.most / labels.length), seed)];
  return splits.map(({ train, test }) => {
    const weights = rowWeights(targets).slice();
    for (const row of test) weights[row] = 0;
    const taught = new Uint8Array(targets.classes.length);
    for (let at = 0; at < train.length; at++) taught[labels[train[at]]] = 1;
    return { weights, heldOut: test.filter((row) => taught[labels[row]]) };
  });
}

/** The inverse temperature with the least log loss. `scores[fold]` is row-major, for that fold's held-out rows. */
export function fitInverseTemperature(targets: Targets, folds: CalibrationFold[], scores: Float32Array[]): number {
  const width = targets.classes.length;
  const shares = new Float64Array(width);
  const slopeAt = (inverseTemperature: number) => {
    // A weak pull towards 1 keeps the answer finite when every held-out row is right.
    let slope = Math.log(inverseTemperature) / inverseTemperature;
    folds.forEach(({ heldOut }, fold) => {
      const table = scores[fold];
      for (let at = 0; at < heldOut.length; at++) {
        for (let label = 0; label < width; label++) shares[label] = inverseTemperature * table[at * width + label];
        softmax(shares);
        let surplus = -table[at * width + targets.labels[heldOut[at]]];
        for (let label = 0; label < width; label++) surplus += shares[label] * table[at * width + label];
        slope += (targets.weights?.[heldOut[at]] ?? 1) * surplus;
      }
    });
    return slope;
  };
  let [low, high] = [INVERSE_TEMPERATURE.least, INVERSE_TEMPERATURE.most];
  for (let halving = 0; halving < INVERSE_TEMPERATURE.halvings; halving++) {
    const middle = Math.sqrt(low * high);
    if (slopeAt(middle) > 0) high = middle;
    else low = middle;
  }
  return Math.sqrt(low * high);
}
