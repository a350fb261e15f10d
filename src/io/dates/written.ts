// The general reader of dates, which takes a cell apart without deciding the order of its numbers.
import { DATE_ORDERS, type DateOrder } from "../options.ts";
import { englishMonth, longZoneOffset, monthNamed, ZONES } from "./names.ts";

export const [MINUTE, DAY] = [60_000, 86_400_000];
const LONGEST_DATE = 100;
/** As in "Reviewed in the United Arab Emirates on 14 January 2025". */
const MOST_OTHER_WORDS = 7;

const LETTERS = "a-z\\u00c0-\\u1fff";
const TOKEN = /\d+|[a-z\u00c0-\u1fff\u3040-\ud7ff]+/g;
const FILLER = /^((mon|tue|wed|thu|fri|sat|sun)\w*|st|nd|rd|th|at|of|on|de|um|à|uhr|time|[年月日년월일])$/;
const CLOCK =
  /(?<![\d:])t?(\d{1,2})(?::| ?h ?)(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*(?:([ap])\.?\s?m\b\.?)?\s*(?:(?:gmt|utc)?([+-])(\d\d?):?(\d\d)?\b)?/;
const MORNING = /上午|早上|清晨|凌晨|午前|오전|öö|vorm\.|(?<=\s)ص|da manhã|de la (mañana|madrugada)|in the morning/;
const AFTERNOON =
  /下午|中午|傍晚|晚上|午後|오후|ös(?!\S)|nachm\.|(?<=\s)م(?!\S)|d[ae] (la )?(tarde|noche|noite)|in the (afternoon|evening)/;
/** The word that stands where a month would: "14 de enero de 2025", "enero 14, 2025", "2025. január 14", "enero de 2025". */
const MONTH_PLACES = [
  String.raw`(?<!\d)\d\d?(?:er|º|°|\.)?[ /-](?:de )?([${LETTERS}]{3,12})[.,]?[ /-](?:del? )?(?:\d{4}|\d\d\s*$)`,
  String.raw`([${LETTERS}]{3,12})\.? \d\d?,? \d{4}`,
  String.raw`\d{4}\. ([${LETTERS}]{3,12})\.? \d\d?`,
  String.raw`^([${LETTERS}]{3,12})\.? de \d{4}$`,
].map((source) => new RegExp(source));
/** Three numbers that are surely a date, whatever words stand around them. */
const NUMBERED_DATE = /(?<!\d)(\d\d?[/.-] ?\d\d?[/.-] ?\d{4}|\d{4} ?[/.年년-] ?\d\d? ?[/.月월-] ?\d\d?)(?!\d)/;

const IANA_ZONE = /\b(Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)\/[\w/-]+/;
const LONG_ZONE =
  /(?<=:\d\d\s(?:[AP]M )?)(?![AP]M )(?:[A-Z][A-Za-z.]* ){1,3}(?:Standard|Daylight|Summer|European) Time$/;

/** Other ways to write a date or a clock, and the usual one. */
const RESPELLINGS: [RegExp, string][] = [
  [/^(\d{4})(\d\d)(\d\d)t?(\d\d)(\d\d)(\d\d)(?!\d)/, "$1-$2-$3 $4:$5:$6"],
  [/^(\d{4})(\d\d)(\d\d)(?!\d)/, "$1-$2-$3"],
  [/(\d)t(\d)/, "$1 $2"],
  [/(\d\d?) ?[時时点시] ?(\d\d) ?[分분](?: ?(\d\d) ?[秒초])?/, " $1:$2"],
  [/(\d\d[,.]? (?:\D{1,6} )?\d\d?)\.(\d\d)\.(\d\d)(?=\D*$)/, "$1:$2:$3"],
  [/(\d\d[,.]? (?:\D{1,6} )?\d\d?)\.(\d\d)(?=\D*$)/, "$1:$2"],
  [/(?<![\d:.])(\d\d?)(\s?[ap]\.?m\b)/, "$1:00$2"],
];

/** A date as written. The three numbers are in the order of `order`, or in an unknown one. */
export interface Written {
  numbers: number[];
  order?: DateOrder;
  milliseconds: number;
  /** The zone that it names: milliseconds ahead of UTC, or an IANA name. */
  zone?: number | string;
}

/** The day that a cell such as `03/04/21` is in each order that fits. Undefined when its order is plain or it is no date. */
export function readingsOf(cell: string): Partial<Record<DateOrder, number>> | undefined {
  const written = readDate(cell);
  if (!written || written.order) return undefined;
  const days = DATE_ORDERS.map((order) => [order, dayOf(written.numbers, order)] as const);
  const real = days.filter(([, day]) => !Number.isNaN(day));
  return real.length ? Object.fromEntries(real) : undefined;
}

/** Whether a cell is a date spelled as one, rather than as a number. */
export function looksLikeDate(cell: string): boolean {
  const written = readDate(cell);
  if (!written || /^\s*\d+\s*$/.test(cell)) return false;
  return (written.order ? [written.order] : DATE_ORDERS).some((order) => !Number.isNaN(dayOf(written.numbers, order)));
}

/** Such as "2 weeks ago", which cannot be read since nothing says from when. */
export function isRelativeDate(cell: string): boolean {
  return /^(\S+ ){2,3}(ago|fa|atrás|geleden|lalu|önce|назад|temu)( \(\S+\))?$|^(hace|il y a|vor|há) \S+ \S+$|^\d+.{1,4}[前전]$/i.test(
    cell,
  );
}

export function readDate(cell: string): Written | undefined {
  if (cell.length > LONGEST_DATE || !/[\d٠-٩]{2}/.test(cell)) return undefined;
  const longZone = LONG_ZONE.exec(cell)?.[0];
  const place = longZone ? longZoneOffset(longZone) : IANA_ZONE.exec(cell)?.[0];
  if (longZone && place === undefined) return undefined;
  const plain = cell
    .replace(longZone ?? IANA_ZONE, "")
    .toLowerCase()
    .replace(/[٠-٩]/g, (digit) => String(digit.charCodeAt(0) & 15))
    .replace(/[\u200e\u200f]/g, "")
    .replace(/\s/g, " ")
    .replace(/\((.*)\) *$/, (_, remark) => (Object.hasOwn(ZONES, remark) ? remark : ""));
  const clock = readClock(RESPELLINGS.reduce((text, [pattern, usual]) => text.replace(pattern, usual), plain));
  if (!clock) return undefined;
  const { rest, milliseconds, found } = clock;

  const digits: string[] = [];
  const words: string[] = [];
  let zone = clock.offset ?? place;
  for (const token of rest.match(TOKEN) ?? []) {
    if (/\d/.test(token)) digits.push(token);
    else if (!FILLER.test(token)) words.push(token);
  }
  // Amid a sentence, "est" and "eat" are words.
  const zoneAt = found || words.length <= 2 ? words.findLastIndex((word) => Object.hasOwn(ZONES, word)) : -1;
  if (zoneAt >= 0) {
    const named = ZONES[words.splice(zoneAt, 1)[0]];
    zone ??= typeof named === "number" ? named * 60 * MINUTE : named;
  } else if (zone === undefined && /:\d\d(\s?[AP]M)?\s+(?![AP]M|UHR)[A-Z]{3,5}$/.test(cell)) {
    // To pass over an unknown zone would give the wrong moment.
    return undefined;
  }
  const date = words.length > MOST_OTHER_WORDS + 1 ? undefined : arrange(digits, words, rest, found);
  return date && { ...date, milliseconds, zone };
}

function readClock(text: string) {
  const [clock = "", hours = 0, minutes = 0, seconds = 0, fraction = 0, latin, sign, zoneHours, zoneMinutes = 0] =
    CLOCK.exec(text) ?? [];
  const half = latin ?? (!clock ? undefined : AFTERNOON.test(text) ? "p" : MORNING.test(text) ? "a" : undefined);
  const hour = half ? (Number(hours) % 12) + (half === "p" ? 12 : 0) : Number(hours);
  if (hour > 24 || Number(minutes) > 59) return undefined;
  return {
    found: clock !== "",
    rest: (half && !latin ? text.replace(AFTERNOON, "").replace(MORNING, "") : text).replace(clock, " "),
    milliseconds: (hour * 60 + Number(minutes)) * MINUTE + Math.round(Number(`${seconds}.${fraction}`) * 1000),
    offset: sign ? Number(`${sign}1`) * (Number(zoneHours) * 60 + Number(zoneMinutes)) * MINUTE : undefined,
  };
}

function arrange(digits: string[], words: string[], text: string, hasClock: boolean) {
  const numbers = digits.map(Number);
  const yearFirst = digits[0]?.length === 4;
  const order = yearFirst ? ("ymd" as const) : undefined;
  if (digits.length === 3) {
    const sure = !words.length || (words.length <= 3 && (hasClock || NUMBERED_DATE.test(text)));
    return sure && (yearFirst || digits[2].length % 2 === 0) ? { numbers, order } : undefined;
  }
  if (!words.length) return yearFirst && digits.length === 2 ? { numbers: [...numbers, 1], order } : undefined;
  if (digits.length > 2) return undefined;
  const month = monthIn(text, words, digits.length);
  if (!month) return undefined;
  if (digits.length === 2) return { numbers: [numbers[0], month, numbers[1]], order: order ?? ("dmy" as const) };
  return yearFirst && words.length <= 4 ? { numbers: [numbers[0], month, 1], order } : undefined;
}

/** By its place first, since a weekday may be spelled as a month is: "mar, 14 ene 2025". */
function monthIn(text: string, words: string[], numberCount: number): number {
  if (words.length === 1 && englishMonth(words[0])) return englishMonth(words[0]);
  const placed = MONTH_PLACES.map((pattern) => pattern.exec(text)?.[1]).find((word) => word && words.includes(word));
  if (placed) return monthNamed(placed);
  const english = words.filter(englishMonth);
  return english.length === 1 && (numberCount === 1 || /\d{4}/.test(text)) ? englishMonth(english[0]) : 0;
}

export function dayOf([first, second, third]: number[], order: DateOrder | undefined): number {
  const fullYear = (year: number) => (year > 99 ? year : year + (year < 69 ? 2000 : 1900));
  if (order === "ymd") return startOfDay(fullYear(first), second, third);
  if (order === "mdy") return startOfDay(fullYear(third), first, second);
  return order === "dmy" || first === second ? startOfDay(fullYear(third), second, first) : Number.NaN;
}

let [lastKey, lastStart] = [-1, Number.NaN];

export function startOfDay(year: number, month: number, day: number): number {
  if (year < 1000 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31) return Number.NaN;
  const key = (year * 13 + month) * 32 + day;
  if (key !== lastKey) {
    lastKey = key;
    lastStart = Date.UTC(year, month - 1) + (day - 1) * DAY;
    if (lastStart >= Date.UTC(year, month)) lastStart = Number.NaN;
  }
  return lastStart;
}
