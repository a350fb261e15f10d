// From a column of label cells to targets. All the work is done once per distinct cell.
import { InputError } from "../../base/errors.ts";
import { listed, plural } from "../../base/wording.ts";
import type { Targets } from "../../models/families/family.ts";
import { type NamingRules, nameLabels } from "./naming.ts";
import { inClassOrder, isNoLabel, labelKey, listIn } from "./spelling.ts";

const MOST_CLASSES = 1000;
/** A column is no label column when it has over this many values and half its rows differ. */
const FEW_CLASSES = 8;
const SEPARATORS = [";", "|", ","];

export interface LabelRules extends NamingRules {
  /** Where the labels came from, for messages: `The column "stars" of reviews.csv`. */
  origin: string;
  /** Reads even single labels as sets, for a model that gives several. */
  multiLabel?: boolean;
}

/** The labels in each cell, or nothing for a missing one. A separator counts only if the parts recur in other cells. */
function splitCells(cells: readonly string[]): (string[] | undefined)[] {
  const distinct = (labels: readonly string[]) => new Set(labels.filter((label) => !isNoLabel(label)).map(labelKey));
  const plain = cells.filter((cell) => !listIn(cell));
  const wholes = distinct(plain);
  const separator = SEPARATORS.find((mark) => {
    const parts = distinct(plain.filter((cell) => labelKey(cell).includes(mark)).flatMap((cell) => cell.split(mark)));
    const alone = [...wholes].filter((key) => !key.includes(mark));
    return parts.size > 0 && new Set([...parts, ...alone]).size < wholes.size;
  });
  return cells.map((cell) => {
    if (isNoLabel(cell)) return undefined;
    return (listIn(cell) ?? (separator ? cell.split(separator) : [cell])).filter((label) => !isNoLabel(label));
  });
}

function commonestSpellings(labelsOf: (string[] | undefined)[], rowsWith: number[]): Map<string, string> {
  const uses = new Map<string, number>();
  labelsOf.forEach((labels, cell) => {
    for (const label of labels ?? []) uses.set(label.trim(), (uses.get(label.trim()) ?? 0) + rowsWith[cell]);
  });
  const rarestFirst = [...uses].sort(([first, a], [second, b]) => a - b || (first < second ? -1 : 1));
  return new Map(rarestFirst.map(([label]) => [labelKey(label), label]));
}

function checkLooksLikeLabels(spellings: Map<string, string>, rows: number, { origin }: LabelRules): void {
  if (spellings.size === 0)
    throw new InputError(
      (option) => `${origin} holds no labels. Fill it in, or name another with ${option("label")}.`,
      { code: "bad_input", option: "label" },
    );
  if (spellings.size <= MOST_CLASSES && (spellings.size <= FEW_CLASSES || spellings.size * 2 <= rows)) return;
  throw new InputError(
    (option) =>
      `${origin} has ${plural(spellings.size, "different value")} in ${plural(rows, "row")}, such as ${listed([...spellings.values()].slice(0, 3))}: it looks like ids or free text, not labels. Name the label column with ${option("label")}, or group numbers with ${option("labelMap")}.`,
    { code: "bad_input", option: "label" },
  );
}

/** `setOf` gives the classes of each row. A multi-label row is filed under its rarest class, which keeps splits even. */
function toTargets(classes: string[], setOf: number[][], multiLabel: boolean): Targets {
  if (!multiLabel) return { classes, multiLabel, labels: new Int32Array(setOf.length).map((_, row) => setOf[row][0]) };
  const values = new Float32Array(setOf.length * classes.length);
  const sizes = new Int32Array(classes.length);
  setOf.forEach((set, row) => {
    for (const label of set) {
      values[row * classes.length + label] = 1;
      sizes[label]++;
    }
  });
  const labels = Int32Array.from(setOf, (set) => set.toSorted((a, b) => sizes[a] - sizes[b] || a - b)[0] ?? 0);
  return { classes, multiLabel, labels, values };
}

/** The positions of the cells that hold a usable label, and their targets. */
export function targetsFrom(cells: readonly string[], rules: LabelRules): { rows: Int32Array; targets: Targets } {
  const numberOf = new Map<string, number>();
  const rowsWith: number[] = [];
  const cellOf = new Int32Array(cells.length).map((_, row) => {
    const cell = numberOf.get(cells[row]) ?? rowsWith.push(0) - 1;
    if (rowsWith[cell]++ === 0) numberOf.set(cells[row], cell);
    return cell;
  });
  const labelsOf = splitCells([...numberOf.keys()]);
  const rowsWhere = (test: (cell: number) => boolean) =>
    rowsWith.reduce((sum, rows, cell) => sum + (test(cell) ? rows : 0), 0);
  const labelled = rowsWhere((cell) => labelsOf[cell] !== undefined);
  const spellings = commonestSpellings(labelsOf, rowsWith);
  if (!rules.labelMap || spellings.size === 0) checkLooksLikeLabels(spellings, labelled, rules);

  const names = nameLabels(spellings, rules);
  const classes = [...(rules.classes ?? inClassOrder(new Set([...names.values()].filter(Boolean))))];
  if (classes.length === 0)
    throw new InputError((option) => `${option("labelMap")} drops every label. Give at least two of them a name.`, {
      option: "labelMap",
    });
  if (rules.labelMap && !rules.classes)
    checkLooksLikeLabels(new Map(classes.map((name) => [name, name])), labelled, rules);
  const setOf = labelsOf.map((labels) => {
    const set = new Set(labels?.map((label) => classes.indexOf(names.get(labelKey(label)) as string)));
    return [...set].filter((label) => label >= 0);
  });
  const several = setOf.some((set) => set.length > 1);
  const multiLabel = several || Boolean(rules.multiLabel);
  // In multi-label data an empty list is an answer: no label applies.
  const usable = (cell: number) => setOf[cell].length > 0 || (multiLabel && labelsOf[cell]?.length === 0);

  const missing = rowsWhere((cell) => !usable(cell) && !labelsOf[cell]?.length);
  const dropped = rowsWhere((cell) => !usable(cell)) - missing;
  if (missing > 0) rules.note(`Left out ${plural(missing, "row")} with no label.`);
  if (dropped > 0) rules.note(`Left out ${plural(dropped, "row")} that the label map drops.`);
  if (several) rules.note("Some rows have several labels, so each label is judged on its own.");
  const rows = cellOf.map((_, row) => row).filter((row) => usable(cellOf[row]));
  return {
    rows,
    targets: toTargets(
      classes,
      Array.from(rows, (row) => setOf[cellOf[row]]),
      multiLabel,
    ),
  };
}
