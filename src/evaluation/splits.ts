// Ways to divide labelled rows. Every one keeps a group of duplicates on one side.
import { InputError } from "../base/errors.ts";
import { Random } from "../math/random.ts";

export interface LabelledRows {
  /** The class index of each row; for multi-label data, one class to stratify by. */
  labels: Int32Array;
  /** From `duplicateGroups`. */
  groups: Int32Array;
}

/** Row numbers, each list rising. */
export interface Split {
  train: Int32Array;
  test: Int32Array;
}

export function groupSizes(groups: Int32Array): Int32Array {
  const sizes = new Int32Array(groups.reduce((last, group) => Math.max(last, group), -1) + 1);
  for (let row = 0; row < groups.length; row++) sizes[groups[row]]++;
  return sizes;
}

/** The groups of each class in random order. A group counts towards the class of its first row. */
function strata({ labels, groups }: LabelledRows, seed: number): { sizes: Int32Array; byClass: number[][] } {
  const sizes = groupSizes(groups);
  const seen = new Uint8Array(sizes.length);
  const byClass: number[][] = [];
  groups.forEach((group, row) => {
    if (seen[group]) return;
    seen[group] = 1;
    byClass[labels[row]] ??= [];
    byClass[labels[row]].push(group);
  });
  const random = new Random(seed);
  return { sizes, byClass: byClass.filter(Boolean).map((members) => random.shuffle(members)) };
}

function splitWhere(groups: Int32Array, isTested: (group: number) => boolean): Split {
  const rows = new Int32Array(groups.length);
  let [trained, firstTested] = [0, groups.length];
  for (let row = 0; row < groups.length; row++) rows[isTested(groups[row]) ? --firstTested : trained++] = row;
  return { train: rows.slice(0, trained), test: rows.slice(firstTested).reverse() };
}

/** Tests on about `testShare` of each class. A class with two distinct texts or more appears on both sides. */
export function holdOut(rows: LabelledRows, testShare: number, seed: number): Split {
  const { sizes, byClass } = strata(rows, seed);
  const tested = new Uint8Array(sizes.length);
  for (const members of byClass) {
    let room = testShare * members.reduce((sum, group) => sum + sizes[group], 0);
    let taken = 0;
    for (const group of members) {
      if (taken === members.length - 1 || sizes[group] > 2 * room) continue;
      tested[group] = 1;
      room -= sizes[group];
      taken++;
    }
    if (taken === 0 && members.length > 1) {
      tested[members.reduce((smallest, group) => (sizes[group] < sizes[smallest] ? group : smallest))] = 1;
    }
  }
  return splitWhere(rows.groups, (group) => tested[group] === 1);
}

/** Stratified folds. Every row is tested exactly once. */
export function kFold(rows: LabelledRows, folds: number, seed: number): Split[] {
  const { sizes, byClass } = strata(rows, seed);
  const distinct = byClass.reduce((sum, members) => sum + members.length, 0);
  if (distinct < folds) {
    throw new InputError(`${folds} folds need as many distinct texts, and there are ${distinct}. Use fewer folds.`, {
      option: "folds",
    });
  }
  const foldOf = new Int32Array(sizes.length);
  const rowsIn = new Int32Array(folds);
  for (const members of byClass) {
    const classRowsIn = new Int32Array(folds);
    for (const group of members.sort((a, b) => sizes[b] - sizes[a])) {
      let emptiest = 0;
      for (let fold = 1; fold < folds; fold++) {
        if ((classRowsIn[fold] - classRowsIn[emptiest] || rowsIn[fold] - rowsIn[emptiest]) < 0) emptiest = fold;
      }
      foldOf[group] = emptiest;
      classRowsIn[emptiest] += sizes[group];
      rowsIn[emptiest] += sizes[group];
    }
  }
  return Array.from({ length: folds }, (_, fold) => splitWhere(rows.groups, (group) => foldOf[group] === fold));
}

/**
 * Tests on about the latest `testShare` of the rows, and trains on earlier ones only. Rows of one instant stay
 * together. A late repost of an early text is on neither side: it would leak the text one way, or the future the other.
 */
export function splitByTime({ groups }: LabelledRows, times: ArrayLike<number>, testShare: number): Split {
  const sorted = Float64Array.from(times).sort();
  const wanted = Math.min(sorted.length - 1, Math.round(sorted.length * (1 - testShare)));
  const cut = sorted.subarray(wanted).find((time) => time > sorted[0]) ?? Number.POSITIVE_INFINITY;
  const everyRow = groups.map((_, row) => row);
  const train = everyRow.filter((row) => times[row] < cut);
  const trained = new Set(train.map((row) => groups[row]));
  const test = everyRow.filter((row) => times[row] >= cut && !trained.has(groups[row]));
  if (test.length === 0) {
    throw new InputError(
      "No new text comes later than the rest, so the rows cannot be split by time. Check the times.",
    );
  }
  return { train, test };
}

/** For a learning curve: for each share, that much of every class. Each subset holds all the smaller ones. */
export function nestedSubsets(rows: LabelledRows, shares: readonly number[], seed: number): Int32Array[] {
  const { sizes, byClass } = strata(rows, seed);
  const shareBefore = new Float64Array(sizes.length);
  for (const members of byClass) {
    members.forEach((group, place) => {
      shareBefore[group] = place / members.length;
    });
  }
  return shares.map((share) => splitWhere(rows.groups, (group) => shareBefore[group] >= share).train);
}
