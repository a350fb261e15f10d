// Dates as people write them. The order of day and month is never guessed from one value: the column settles it.
import { zoneOffsets } from "../../base/time-zone.ts";
import type { DateOrder } from "../options.ts";

const [MINUTE, DAY] = [60_000, 86_400_000];
const LONGEST_DATE = 80;
/** Days from a spreadsheet's day zero to 1970. */
const SPREADSHEET_EPOCH = 25_569;
const MONTH_LOCALES = ["es", "fr", "de", "pt", "it", "nl"];
const ENGLISH_MONTHS = "january february march april may june july august september october november december";
// biome-ignore format: a table
const ZONE_HOURS: Record<string, number> = {
  z: 0, utc: 0, gmt: 0, ut: 0, bst: 1, cet: 1, cest: 2, eet: 2, eest: 3, wat: 1, cat: 2, sast: 2, eat: 3, msk: 3,
  ist: 5.5, sgt: 8, hkt: 8, jst: 9, kst: 9, aest: 10, aedt: 11, nzst: 12, nzdt: 13,
  est: -5, edt: -4, cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7, akst: -9, akdt: -8, hst: -10,
};

const ISO = /^\d{4}-\d\d-\d\d(?:[T ](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{3,9})?(?:Z|[+-][01]\d:[0-5]\d)?)?$/;
/** The two commonest spellings after ISO's: X's, and numbers alone. `readDate` takes them too, but far more slowly. */
const X_STYLE = /^[A-Z][a-z]{2} [A-Z][a-z]{2} \d\d (?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d \+0000 \d{4}$/;
const NUMBERS = /^\d\d([/.-])\d\d\1\d{4}(?: (?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d)?)?$/;
const CLOCK =
  /(?<![\d:])t?(\d{1,2})[:h](\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*(?:([ap])\.?m\b\.?)?\s*(?:(?:gmt|utc)?([+-])(\d\d?):?(\d\d)?\b)?/;

/** A date as written. The three numbers are in the order of `order`, or in an unknown one. */
interface Written {
  numbers: number[];
  order?: DateOrder;
  milliseconds: number;
  /** How far its zone is ahead of UTC, if it names one. */
  offset?: number;
}

/** Past the end of the cell it is 0. */
const pairAt = (cell: string, at: number) =>
  at < cell.length ? (cell.charCodeAt(at) & 15) * 10 + (cell.charCodeAt(at + 1) & 15) : 0;
const yearAt = (cell: string, at: number) => pairAt(cell, at) * 100 + pairAt(cell, at + 2);
/** In milliseconds. All three quick spellings have their clock in the same place. */
const timeOfDay = (cell: string) => 1000 * (pairAt(cell, 11) * 3600 + pairAt(cell, 14) * 60 + pairAt(cell, 17));

/** Returns a function from a cell to epoch milliseconds, or NaN. Times that name no zone are taken to be in `timeZone`. */
export function dateParser(order: DateOrder | undefined, timeZone: string): (cell: string) => number {
  const offsetAt = zoneOffsetsOf(timeZone);
  const fromClock = (clock: number) => (Number.isNaN(clock) ? clock : clock - offsetAt(clock - offsetAt(clock)));
  const parse = (cell: string): number => {
    if (ISO.test(cell)) {
      const fraction = cell[19] === "." ? Number(cell.slice(20, 23)) : 0;
      const clock = startOfDay(yearAt(cell, 0), pairAt(cell, 5), pairAt(cell, 8)) + timeOfDay(cell) + fraction;
      if (cell.endsWith("Z")) return clock;
      const sign = cell.length > 19 ? cell[cell.length - 6] : "";
      if (sign !== "+" && sign !== "-") return fromClock(clock);
      const offset = (pairAt(cell, cell.length - 5) * 60 + pairAt(cell, cell.length - 2)) * MINUTE;
      return sign === "+" ? clock - offset : clock + offset;
    }
    const month = X_STYLE.test(cell) && englishMonth(cell.slice(4, 7).toLowerCase());
    if (month) return startOfDay(yearAt(cell, 26), month, pairAt(cell, 8)) + timeOfDay(cell);
    if (NUMBERS.test(cell))
      return fromClock(dayOf([pairAt(cell, 0), pairAt(cell, 3), yearAt(cell, 6)], order) + timeOfDay(cell));
    if (/^\d+(\.\d+)?(e\+?\d+)?$/i.test(cell) && !/^(19|20)\d{6}(\d{6})?$/.test(cell)) {
      const number = Number(cell);
      if (number >= 10_000 && number < 80_000)
        return fromClock(Math.round((number - SPREADSHEET_EPOCH) * 86_400) * 1000);
      // Seconds, or thousandths of them up to three times over.
      return number < 1e8 || number >= 1e20
        ? Number.NaN
        : number * 1000 ** (1 - Math.floor((Math.log10(number) - 8) / 3));
    }
    const written = readDate(cell);
    if (!written) return Number.NaN;
    const clock = dayOf(written.numbers, written.order ?? order) + written.milliseconds;
    return written.offset === undefined ? fromClock(clock) : clock - written.offset;
  };
  let [lastCell, lastTime] = ["", Number.NaN];
  return (cell) => {
    if (cell !== lastCell) {
      lastCell = cell;
      lastTime = parse(cell.trim());
    }
    return lastTime;
  };
}

const zones = new Map<string, (instant: number) => number>();

function zoneOffsetsOf(timeZone: string): (instant: number) => number {
  const offsets = zones.get(timeZone) ?? zoneOffsets(timeZone);
  zones.set(timeZone, offsets);
  return offsets;
}

/** The orders in which a cell such as `03/04/2021` is a real date; undefined when its order is plain or it is no date. */
export function possibleOrders(cell: string): DateOrder[] | undefined {
  const written = ISO.test(cell) ? undefined : readDate(cell);
  if (!written || written.order) return undefined;
  const real = (order: DateOrder) => !Number.isNaN(dayOf(written.numbers, order));
  // A two-digit year comes first only where nothing else fits.
  const orders = (["dmy", "mdy"] as const).filter(real);
  if (orders.length) return orders;
  return real("ymd") ? ["ymd"] : undefined;
}

/** Whether a cell is a date spelled as one, rather than as a number. */
export function looksLikeDate(cell: string): boolean {
  const written = readDate(cell);
  if (!written || /^\s*\d+\s*$/.test(cell)) return false;
  return written.order ? !Number.isNaN(dayOf(written.numbers, written.order)) : possibleOrders(cell) !== undefined;
}

function readDate(cell: string): Written | undefined {
  if (cell.length > LONGEST_DATE || !/\d\d/.test(cell)) return undefined;
  const text = cell
    .toLowerCase()
    .replace(/\(.*\)\s*$/, "")
    .replace(
      /^(\d{4})(\d\d)(\d\d)(?:t?(\d\d)(\d\d)(\d\d))?(?!\d)/,
      (_, year, month, day, ...clock) => `${year}-${month}-${day} ${clock[0] ? clock.slice(0, 3).join(":") : ""}`,
    )
    .replace(/(\d)t(\d)/, "$1 $2");
  const [clock = "", hours, minutes = 0, seconds = 0, fraction = 0, half, sign, zoneHours, zoneMinutes = 0] =
    CLOCK.exec(text) ?? [];
  const hour = half ? (Number(hours) % 12) + (half === "p" ? 12 : 0) : Number(hours ?? 0);
  if (hour > 24 || Number(minutes) > 59) return undefined;
  const milliseconds = (hour * 60 + Number(minutes)) * MINUTE + Math.round(Number(`${seconds}.${fraction}`) * 1000);
  let offset = sign ? Number(`${sign}1`) * (Number(zoneHours) * 60 + Number(zoneMinutes)) * MINUTE : undefined;

  const digits: string[] = [];
  let [month, otherWords] = [0, 0];
  for (const token of text.replace(clock, " ").match(/\d+|[a-z\u00c0-\u1fff\u3040-\ud7ff]+/g) ?? []) {
    if (/\d/.test(token)) digits.push(token);
    else if (Object.hasOwn(ZONE_HOURS, token)) offset ??= ZONE_HOURS[token] * 60 * MINUTE;
    else if (englishMonth(token)) month = englishMonth(token);
    else if (!/^((mon|tue|wed|thu|fri|sat|sun)\w*|st|nd|rd|th|at|of|on|de|um|à|uhr|[年月日년월일])$/.test(token))
      otherWords++;
  }
  if (otherWords && !month && digits.length === 2) month = foreignMonth(text);
  if (otherWords > 4 || (otherWords && !month)) return undefined;
  const numbers = digits.map(Number);
  const yearFirst = digits[0]?.length === 4;
  const dated = (parts: number[], order?: DateOrder) => ({ numbers: parts, order, milliseconds, offset });
  if (month && digits.length === 2) return dated([numbers[0], month, numbers[1]], yearFirst ? "ymd" : "dmy");
  if (yearFirst && digits.length === (month ? 1 : 2)) return dated([numbers[0], month || numbers[1], 1], "ymd");
  if (month || digits.length !== 3 || (!yearFirst && digits[2].length % 2)) return undefined;
  return dated(numbers, yearFirst ? "ymd" : undefined);
}

const englishMonths = new Map(
  ENGLISH_MONTHS.split(" ").flatMap((name, at) => [3, 4, 9].map((size) => [name.slice(0, size), at + 1] as const)),
);

function englishMonth(word: string): number {
  return englishMonths.get(word) ?? 0;
}

let foreignMonths: Map<string, number> | undefined;

function foreignMonth(text: string): number {
  // Intl is slow to start, so it is asked only about what has the shape of "3 marzo 2021".
  const word = /\b\d\d?\.?[ -](?:de )?([a-zà-ÿ]{3,10})\.?[ -](?:de )?\d{4}\b/.exec(text)?.[1];
  if (!word) return 0;
  foreignMonths ??= new Map(
    MONTH_LOCALES.flatMap((locale) =>
      (["long", "short"] as const).flatMap((month) => {
        const { format } = new Intl.DateTimeFormat(locale, { month, timeZone: "UTC" });
        const name = (at: number) => format(Date.UTC(2000, at)).toLowerCase().replace(".", "");
        return Array.from({ length: 12 }, (_, at) => [name(at), at + 1] as const);
      }),
    ),
  );
  return foreignMonths.get(word) ?? 0;
}

function dayOf([first, second, third]: number[], order: DateOrder | undefined): number {
  const fullYear = (year: number) => (year > 99 ? year : year + (year < 69 ? 2000 : 1900));
  if (order === "ymd") return startOfDay(fullYear(first), second, third);
  if (order === "mdy") return startOfDay(fullYear(third), first, second);
  return order === "dmy" || first === second ? startOfDay(fullYear(third), second, first) : Number.NaN;
}

let [lastKey, lastStart] = [-1, Number.NaN];

function startOfDay(year: number, month: number, day: number): number {
  if (year < 1000 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31) return Number.NaN;
  const key = (year * 13 + month) * 32 + day;
  if (key !== lastKey) {
    lastKey = key;
    lastStart = Date.UTC(year, month - 1) + (day - 1) * DAY;
    if (lastStart >= Date.UTC(year, month)) lastStart = Number.NaN;
  }
  return lastStart;
}
