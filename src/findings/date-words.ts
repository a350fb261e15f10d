import { dateOfKey, type Period } from "./periods.ts";

const MONTHS = "January February March April May June July August September October November December".split(" ");

function partsOf(key: string) {
  const date = dateOfKey(key);
  return {
    year: date.getUTCFullYear(),
    month: MONTHS[date.getUTCMonth()],
    day: date.getUTCDate(),
    time: key.slice(11),
  };
}

export function formatPeriod(period: Period, key: string): string {
  const { year, month, day, time } = partsOf(key);
  const date = `${day} ${month} ${year}`;
  return { hour: `${date}, ${time}`, day: date, week: `week of ${date}`, month: `${month} ${year}`, year: `${year}` }[
    period
  ];
}

/** Two lines for an axis. The second is the larger unit, which need not be repeated. */
export function tickLines(period: Period, key: string): [string, string] {
  const { year, month, day, time } = partsOf(key);
  const date = `${day} ${month.slice(0, 3)}`;
  if (period === "hour") return [time, date];
  if (period === "year") return [`${year}`, ""];
  return [period === "month" ? month.slice(0, 3) : date, `${year}`];
}

export function formatDays(firstKey: string, lastKey: string): string {
  const [first, last] = [partsOf(firstKey), partsOf(lastKey)];
  const end = formatPeriod("day", lastKey);
  if (firstKey === lastKey) return end;
  if (first.year !== last.year) return `${formatPeriod("day", firstKey)} to ${end}`;
  return `${first.day}${first.month === last.month ? "" : ` ${first.month}`} to ${end}`;
}

/** A stretch of periods, such as "9 to 29 March 2020". */
export function formatSpan(period: Period, first: string, last: string): string {
  if (first === last) return `${period === "week" ? "the " : ""}${formatPeriod(period, first)}`;
  if (period === "day") return formatDays(first, last);
  if (period === "week") return `the weeks of ${formatDays(first, last)}`;
  return `${formatPeriod(period, first)} to ${formatPeriod(period, last)}`;
}
