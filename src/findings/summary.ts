import { packageVersion } from "../base/package.ts";
import { POLARITIES } from "../base/polarity.ts";
import { sum } from "../math/sum.ts";
import { cellCentre, coarserCell } from "../places/place.ts";
import { type CountData, countRows, openCountRows } from "./count-table.ts";
import type { SummaryOptions } from "./options.ts";
import { mergePlurals } from "./plurals.ts";
import { textsOf } from "./post-sample.ts";
import { coarsen, counted, groupsOf, rank } from "./ranking.ts";
import {
  CELL_SIZES,
  type Counted,
  type OpenRanking,
  type Places,
  type RowAccounting,
  type RunFacts,
  SUMMARY_VERSION,
  type Summary,
} from "./summary-format.ts";
import type { Tally } from "./tally.ts";
import { summarizeTerms } from "./terms.ts";
import { summarizeTrend } from "./trend.ts";

const DEFAULT_MIN_GROUP = 10;

const MOST_GROUPS = 300;
const MOST_CELLS = 800;
const EXAMPLES_PER_CLASS = 5;

/** Turns the counts of a whole run into the content of summary.json. */
export function summarize(tally: Tally, run: RunFacts, options: SummaryOptions = {}): Summary {
  const { minGroup = DEFAULT_MIN_GROUP } = options;
  const { classes, by } = tally.spec;
  const rows = accountForRows(tally);
  const counts = countRows(tally.statuses).find(({ key }) => key === "ok")?.counts ?? classes.map(() => 0);
  const samples = classes.map((label, at) => ({ label, count: counts[at], texts: textsOf(tally.classSample, at) }));
  const emotions = groupsOf(countRows(tally.emotions), classes);
  const mentions = openCountRows(tally.aspects);
  const aspects = rankOpen({ ...mentions, rows: mergePlurals(mentions.rows) }, [...POLARITIES], minGroup);
  return {
    version: SUMMARY_VERSION,
    run: { ...run, tonemill: packageVersion(), node: process.versions.node },
    classes,
    minGroup,
    rows,
    shares: samples.map(({ label, count }) => ({ label, count, share: count / (rows.scored || 1) })),
    trend: summarizeTrend(tally, rows.scored, minGroup, options.period),
    terms: summarizeTerms(samples),
    places: tally.countries.keys.length > 0 || run.columns.place ? summarizePlaces(tally, minGroup) : undefined,
    emotions: emotions.length > 0 ? emotions : undefined,
    aspects: aspects.shown.length + aspects.hidden.groups > 0 ? aspects : undefined,
    comparisons: by.map((column, at) => ({ column, ...rankOpen(openCountRows(tally.groups[at]), classes, minGroup) })),
    examples: options.examples
      ? samples.map(({ label, texts }) => ({ label, texts: texts.slice(0, EXAMPLES_PER_CLASS) }))
      : undefined,
  };
}

function accountForRows(tally: Tally): RowAccounting {
  const totals = (table: Tally["statuses"]) => Object.fromEntries(countRows(table).map(({ key, n }) => [key, n]));
  const { ok: scored = 0, ...reasons } = totals(tally.statuses);
  const unscored = sum(Object.values(reasons));
  return { read: scored + unscored, scored, unscored, reasons, filters: totals(tally.filters) };
}

function rankOpen({ oneIn, rows }: ReturnType<typeof openCountRows>, classes: string[], minGroup: number): OpenRanking {
  // A value that starts with "@" is somebody's handle.
  const ranking = rank(groupsOf(rows, classes), ({ name, n }) => n >= minGroup && !name.startsWith("@"), MOST_GROUPS);
  return { ...ranking, oneIn };
}

function summarizePlaces(tally: Tally, minGroup: number): Places {
  const { classes } = tally.spec;
  const isLarge = ({ n }: Counted) => n >= minGroup;
  const areas = (table: CountData<string>) => rank(groupsOf(countRows(table), classes), isLarge, MOST_GROUPS);
  const cells = (table: CountData<number>, degrees: number) => {
    const rows = coarsen(countRows(table), (cell) => coarserCell(cell, degrees));
    const entries = rows.map((row) => ({ ...cellCentre(row.key, degrees), ...counted(row, classes) }));
    return rank(entries, isLarge, MOST_CELLS);
  };
  return {
    located: sum(countRows(tally.countries).map(({ n }) => n)),
    countries: areas(tally.countries),
    usStates: areas(tally.usStates),
    worldCells: cells(tally.cells, CELL_SIZES.world),
    usCells: cells(tally.usCells, CELL_SIZES.us),
  };
}
