// The row accounting, which every run keeps even when it makes no report.

import type { RowAccounting } from "../findings/summary-format.ts";
import type { Rows } from "../io/rows.ts";
import { STATUSES } from "../scored/columns.ts";
import type { ScoredRows } from "./added-columns.ts";
import { FILTERED } from "./block-texts.ts";
import type { Removals } from "./filters.ts";

const LISTED_PROBLEMS = 20;

export interface Totals {
  /** In the order of `STATUSES`. */
  statuses: number[];
  /** In the order of the model's classes. */
  labels: number[];
  filters: Record<string, number>;
  /** The first malformed rows. */
  problems: { input: string; line: number; message: string }[];
  escapedCells: number;
  /** Of the text columns after the first. */
  others?: Totals[];
}

export function noTotals(classes: readonly string[]): Totals {
  return { statuses: STATUSES.map(() => 0), labels: classes.map(() => 0), filters: {}, problems: [], escapedCells: 0 };
}

/** `questions` has an entry for each text column. */
export function totalsOf(
  rows: Rows,
  questions: ScoredRows[],
  removals: Removals,
  input: string,
  classes: string[],
): Totals {
  const [totals, ...others] = questions.map((scored) => countsOf(scored, removals, classes));
  listProblems(totals.problems, rows, input);
  return others.length ? { ...totals, others } : totals;
}

function countsOf({ statuses, labels, labelSets }: ScoredRows, removals: Removals, classes: string[]): Totals {
  const totals = noTotals(classes);
  countInto(totals.statuses, statuses);
  countInto(totals.labels, labelSets?.filter((_, row) => labels[row] >= 0).flat() ?? labels);
  for (let row = statuses.indexOf(FILTERED); row >= 0; row = statuses.indexOf(FILTERED, row + 1)) {
    const filter = removals[row] as string;
    totals.filters[filter] = (totals.filters[filter] ?? 0) + 1;
  }
  return totals;
}

function countInto(counts: number[], picks: ArrayLike<number>): void {
  for (let at = 0; at < picks.length; at++) if (picks[at] >= 0) counts[picks[at]]++;
}

export function listProblems(problems: Totals["problems"], rows: Rows, input: string): void {
  for (const [row, { message }] of rows.problems) {
    if (problems.length < LISTED_PROBLEMS) problems.push({ input, line: rows.line(row), message });
  }
}

export function addTotals(sum: Totals, part: Totals): void {
  for (const [status, count] of part.statuses.entries()) sum.statuses[status] += count;
  for (const [label, count] of part.labels.entries()) sum.labels[label] += count;
  for (const [filter, count] of Object.entries(part.filters)) sum.filters[filter] = (sum.filters[filter] ?? 0) + count;
  sum.problems.push(...part.problems.slice(0, LISTED_PROBLEMS - sum.problems.length));
  sum.escapedCells += part.escapedCells;
  if (!sum.others) sum.others = structuredClone(part.others);
  else for (const [at, other] of (part.others ?? []).entries()) addTotals(sum.others[at], other);
}

export function accountingOf({ statuses, filters }: Totals): RowAccounting {
  const read = statuses.reduce((sum, count) => sum + count, 0);
  const counted = STATUSES.map((status, at) => [status, statuses[at]] as const);
  const reasons = Object.fromEntries(counted.filter(([status, count]) => status !== "ok" && count));
  return { read, scored: statuses[0], unscored: read - statuses[0], reasons, filters };
}
