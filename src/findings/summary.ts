import { packageVersion } from "../base/package.ts";
import { countRows } from "./count-table.ts";
import type { Period } from "./periods.ts";
import { type RowAccounting, type RunFacts, SUMMARY_VERSION, type Summary } from "./summary-format.ts";
import type { Tally } from "./tally.ts";

export const DEFAULT_MIN_GROUP = 10;

export interface SummaryOptions {
  /** The step of the trend. By default it suits the span and the number of posts. */
  period?: Period;
  /** Groups with fewer posts get no shares. */
  minGroup?: number;
  /** Include a few verbatim posts of each class. */
  examples?: boolean;
}

/** Turns the counts of a whole run into the content of summary.json. */
export function summarize(tally: Tally, run: RunFacts, options: SummaryOptions = {}): Summary {
  const { classes } = tally.spec;
  const rows = accountForRows(tally);
  const counts = countRows(tally.statuses).find(({ key }) => key === "ok")?.counts ?? classes.map(() => 0);
  return {
    version: SUMMARY_VERSION,
    run: { ...run, tonemill: packageVersion(), node: process.versions.node },
    classes,
    minGroup: options.minGroup ?? DEFAULT_MIN_GROUP,
    rows,
    shares: classes.map((label, at) => ({ label, count: counts[at], share: counts[at] / (rows.scored || 1) })),
    terms: { sampled: 0, byClass: [], common: [] },
    comparisons: [],
  };
}

function accountForRows(tally: Tally): RowAccounting {
  const totals = (table: Tally["statuses"]) => Object.fromEntries(countRows(table).map(({ key, n }) => [key, n]));
  const { ok: scored = 0, ...reasons } = totals(tally.statuses);
  const unscored = Object.values(reasons).reduce((sum, count) => sum + count, 0);
  return { read: scored + unscored, scored, unscored, reasons, filters: totals(tally.filters) };
}
