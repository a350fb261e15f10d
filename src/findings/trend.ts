import { sum } from "../math/sum.ts";
import { type CountRow, countRows } from "./count-table.ts";
import type { RankedData } from "./finding-format.ts";
import type { Series } from "./inference/evidence.ts";
import { PERIODS, type Period, periodAt, periodKey, periodNumber, periodStart } from "./periods.ts";
import { coarsen, counted } from "./ranking.ts";
import type { Trend, UnusualDay } from "./summary-format.ts";
import type { Tally } from "./tally-parts.ts";

/** The longest span, in steps, for which each step is chosen unasked. */
const COMFORTABLE_STEPS = { hour: 100, day: 200, week: 200, month: 240, year: Number.POSITIVE_INFINITY };
const MOST_STEPS = 1000;
const LEAST_STEPS = 3;
/** A step is too fine unless this share of the posts falls in periods large enough to show. */
const SHOWN_SHARE = 0.8;
const STRAY_QUANTILE = 0.02;
const STRAY_DAYS = 60;

type Rows = CountRow<number>[];

const postsIn = (rows: Rows) => sum(rows.map(({ n }) => n));
const spanOf = (rows: Rows) => rows[rows.length - 1].key - rows[0].key + 1;

/** The trend, and the counts behind it in its own steps and in days. Its unusual days come later, from the findings. */
export function summarizeTrend(
  tally: Tally,
  scored: number,
  minGroup: number,
  asked?: Period,
): { trend?: Trend; series?: Series; days?: Series } {
  const allDays = countRows(tally.days);
  if (allDays.length === 0) return {};
  const { classes, timeZone } = tally.spec;
  const days = withoutStrays(allDays);
  const [first, last] = [days[0].key, days[days.length - 1].key];
  const hours = countRows(tally.hours).filter(({ key }) => key >= first * 24 && key < (last + 1) * 24);
  const steps = PERIODS.map((period) => ({
    period,
    rows: period === "hour" ? hours : coarsen(days, (day) => periodAt(period, periodStart("day", day))),
  }));
  // Dates without a time of day give no more hours than days.
  const possible = steps.filter(
    ({ period, rows }) => (period !== "hour" || hours.length > days.length) && spanOf(rows) <= MOST_STEPS,
  );
  const suits = ({ period, rows }: (typeof steps)[number], at: number) => {
    if (asked) return PERIODS.indexOf(period) >= PERIODS.indexOf(asked);
    if (spanOf(rows) > COMFORTABLE_STEPS[period]) return false;
    const coarserIsTooFew = (possible[at + 1]?.rows.length ?? 0) < (period === "hour" ? 2 : LEAST_STEPS);
    return coarserIsTooFew || postsIn(rows.filter(({ n }) => n >= minGroup)) >= SHOWN_SHARE * postsIn(rows);
  };
  const { period, rows } = possible.find(suits) ?? steps[steps.length - 1];
  const trend = {
    zone: timeZone,
    period,
    first: periodKey("day", first),
    last: periodKey("day", last),
    undated: scored - postsIn(allDays),
    stray: postsIn(allDays) - postsIn(days),
    periods: rows.map((row) => ({
      period: periodKey(period, row.key),
      ...(row.n >= minGroup ? counted(row, classes) : { n: row.n }),
    })),
    unusualDays: [],
  };
  return { trend, series: { period, rows }, days: { period: "day", rows: days } };
}

export function unusualDaysIn(
  findings: RankedData[],
  { rows }: Series,
  classes: string[],
  minGroup: number,
): UnusualDay[] {
  return findings
    .toSorted((a, b) => b.importance - a.importance)
    .flatMap((finding): UnusualDay[] => {
      if ((finding.kind !== "spike" && finding.kind !== "volume") || finding.period !== "day") return [];
      const { usualPosts, terms } = finding;
      if (finding.kind === "volume") return [{ day: finding.first, n: finding.n, usualPosts, terms }];
      const { during, usual, label } = finding;
      return rows
        .filter(
          ({ key, n }) =>
            key >= periodNumber("day", during.first) && key <= periodNumber("day", during.last) && n >= minGroup,
        )
        .map(({ key, n, counts }) => {
          const shift = { label, share: counts[classes.indexOf(label)] / n, usualShare: usual.share };
          return { day: periodKey("day", key), n, usualPosts, shift, terms };
        });
    });
}

/** A few posts dated 1970 or 2099 would squeeze all the rest into one pixel. */
function withoutStrays(days: Rows): Rows {
  const tail = STRAY_QUANTILE * postsIn(days);
  const edge = (ordered: Rows) => {
    let passed = 0;
    for (const { key, n } of ordered) {
      passed += n;
      if (passed > tail) return key;
    }
    return ordered[0].key;
  };
  const [early, late] = [edge(days), edge(days.toReversed())];
  const reach = Math.max(STRAY_DAYS, 2 * (late - early));
  return days.filter(({ key }) => key >= early - reach && key <= late + reach);
}
