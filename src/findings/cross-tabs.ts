// Themes or emotions by period, group and place.
import { COLUMNS } from "../scored/columns.ts";
import type { CountRow } from "./count-table.ts";
import { type CrossData, crossRows } from "./cross-table.ts";
import type { Series } from "./inference/evidence.ts";
import { groupingOfPeriod, PERIODS, type Period, periodAt, periodKey, periodStart } from "./periods.ts";
import { coarsen, counted } from "./ranking.ts";
import { compareText } from "./strings.ts";
import type { CrossTab, Results } from "./summary-format.ts";
import { Facet, FIRST_COLUMN, READ_FOR_EMOTIONS, type Tally } from "./tally-parts.ts";

const MOST_PERIODS = 30;
const MOST_GROUPS = 30;

export const inPeriods = (period: Period, { period: finer, rows }: Series) =>
  period === finer ? rows : coarsen(rows, (key) => periodAt(period, periodStart(finer, key)));

/** Each group's posts in steps of `period`, on the days that the trend shows. */
export function facetOverTime(tally: Tally, facet: number, period: Period, { rows: days }: Series) {
  const [perDay, grain] = period === "hour" ? [24, "hour" as const] : [1, "day" as const];
  const isShown = ({ key }: CountRow<number>) =>
    key >= days[0].key * perDay && key < (days[days.length - 1].key + 1) * perDay;
  return crossRows((period === "hour" ? tally.facetHours : tally.facetDays)[facet]).map(({ name, rows }) => ({
    name,
    rows: inPeriods(period, { period: grain, rows: rows.filter(isShown) }),
  }));
}

interface Context extends Pick<Results, "comparisons" | "places"> {
  minGroup: number;
  series?: Series;
  days?: Series;
}

export function crossTabsOf(
  tally: Tally,
  subject: "theme" | "emotion",
  { comparisons, places, minGroup, series, days }: Context,
): CrossTab[] {
  const cellsOf = (rows: CountRow<string>[]) =>
    rows
      .filter(({ key }) => key !== READ_FOR_EMOTIONS)
      .sort((a, b) => b.n - a.n || compareText(a.key, b.key))
      .map((row) => ({ name: row.key, ...(row.n >= minGroup ? counted(row, tally.spec.classes) : { n: row.n }) }));
  const byGroup = (by: string, shown: { name: string; n: number }[], data: CrossData<string>): CrossTab => {
    const rows = new Map(crossRows(data).map(({ name, rows }) => [name, rows]));
    const readIn = (name: string) => rows.get(name)?.find(({ key }) => key === READ_FOR_EMOTIONS)?.n ?? 0;
    const read = subject === "theme" ? shown : shown.map(({ name }) => ({ name, n: readIn(name) }));
    const groups = (data.overflowed ? [] : read)
      .filter(({ n }) => n >= minGroup)
      .sort((a, b) => b.n - a.n)
      .slice(0, MOST_GROUPS);
    return { by, groups: groups.map(({ name, n }) => ({ name, n, cells: cellsOf(rows.get(name) ?? []) })) };
  };
  const tables = subject === "theme" ? tally.facetThemes : tally.facetEmotions;
  const tabs = comparisons.map(({ column, shown }, at) => byGroup(column, shown, tables[FIRST_COLUMN + at]));
  if (places) tabs.push(byGroup(COLUMNS.country, places.countries.shown, tables[Facet.country]));
  if (series && days) {
    const possible = PERIODS.slice(PERIODS.indexOf(series.period)).filter(
      (period) => period !== "hour" || !tally.facetHours[Facet[subject]].overflowed,
    );
    const readIn = (period: Period) =>
      subject === "theme"
        ? inPeriods(period, period === "hour" ? series : days)
        : facetOverTime(tally, Facet.emotion, period, days).find(({ name }) => name === READ_FOR_EMOTIONS)?.rows;
    const totalsIn = (period: Period) => readIn(period)?.filter(({ n }) => n >= minGroup) ?? [];
    const period = possible.find((period) => totalsIn(period).length <= MOST_PERIODS) ?? "year";
    const subjects = facetOverTime(tally, Facet[subject], period, days);
    const groups = (subjects.length > 0 ? totalsIn(period) : []).map(({ key, n }) => ({
      name: periodKey(period, key),
      n,
      cells: cellsOf(
        subjects.flatMap(({ name, rows }) =>
          rows.filter((row) => row.key === key).map((row) => ({ ...row, key: name })),
        ),
      ),
    }));
    tabs.unshift({ by: groupingOfPeriod(period), groups });
  }
  return tabs.filter(({ groups }) => groups.length > 1);
}
