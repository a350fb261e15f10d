// A block's results, as the columns that are added to its rows.

import type { AddedColumn } from "../io/output/append.ts";
import type { ModelInfo } from "../models/contract.ts";
import type { Place } from "../places/place.ts";
import { COLUMNS, STATUSES } from "../scored/columns.ts";
import type { Plan } from "./plan.ts";
import type { Scores } from "./scorer.ts";

export interface ScoredRows extends Scores {
  statuses: Uint8Array;
  places?: (Place | undefined)[];
}

/** Each with its type in Parquet. */
export function addedColumns(plan: Plan, info: ModelInfo, scored: ScoredRows, input: number) {
  const { labels, values: fractions, statuses, places } = scored;
  const columns: (AddedColumn & { type: string })[] = [];
  const ifScored = <T>(lists: readonly T[] = []) => lists.map((list, row) => (labels[row] < 0 ? undefined : list));
  const addNames = (name: string, lists?: readonly string[][]) =>
    columns.push({ name, type: "VARCHAR[]", ...distinct(ifScored(lists), (list) => list.join("\n")) });

  if (plan.inputs.length > 1) {
    const picks = new Uint8Array(labels.length);
    columns.push({ name: COLUMNS.source, type: "VARCHAR", choices: [plan.inputs[input].name], picks });
  }
  if (info.output === "multi-label") {
    const names = scored.labelSets?.map((set) => set.map((label) => info.classes[label]));
    addNames(COLUMNS.labels, names);
  } else {
    columns.push({ name: COLUMNS.label, type: "VARCHAR", choices: info.classes, picks: labels });
  }
  const numbers = info.output === "score" ? [COLUMNS.score] : info.classes.map((name) => COLUMNS.probability + name);
  for (const [first, name] of numbers.entries()) {
    columns.push({ name, type: "DOUBLE", fractions, first, stride: numbers.length, picks: labels });
  }
  columns.push({ name: COLUMNS.status, type: "VARCHAR", choices: STATUSES, picks: statuses });
  if (plan.scorer.emotions) addNames(COLUMNS.emotions, scored.emotions);
  if (plan.scorer.aspects) {
    const type = 'STRUCT(term VARCHAR, start INTEGER, "end" INTEGER, label VARCHAR)[]';
    columns.push({ name: COLUMNS.aspects, type, values: ifScored(scored.aspects) });
  }
  const { choices, picks } = distinct(places ?? [], (place) => place);
  for (const part of plan.geo ? (["country", "region", "lat", "lon"] as const) : []) {
    const type = part === "lat" || part === "lon" ? "DOUBLE" : "VARCHAR";
    columns.push({ name: COLUMNS[part], type, choices: choices.map((place) => place[part] ?? null), picks });
  }
  return columns;
}

/** Values that repeat are then spelled once a block rather than once a row. */
function distinct<T>(values: readonly (T | undefined)[], keyOf: (value: T) => unknown) {
  const choices: T[] = [];
  const picks = new Int32Array(values.length).fill(-1);
  const known = new Map<unknown, number>();
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value === undefined) continue;
    const key = keyOf(value);
    picks[row] = known.get(key) ?? choices.length;
    if (picks[row] === choices.length) known.set(key, choices.push(value) - 1);
  }
  return { choices, picks };
}

/** The names and Parquet types of the added columns. */
export function addedTypes(plan: Plan, info: ModelInfo): [column: string, type: string][] {
  const none = { labels: new Int32Array(), values: new Float32Array(), statuses: new Uint8Array() };
  return addedColumns(plan, info, none, 0).map(({ name, type }) => [name, type]);
}
