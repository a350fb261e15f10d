// Finds the column that says when each post was written, among those that say when something else happened.
import { dateParser } from "../dates/parse.ts";
import { DAY, isRelativeDate, looksLikeDate } from "../dates/written.ts";
import { ABOUT_AUTHOR, ABOUT_REPLY, byUsualName, CLOCK_NAMES } from "./names.ts";
import { type ColumnProfile, preferring } from "./profile.ts";
import { isComment } from "./text.ts";

const ABOUT_TIME = /date|timestamp|submitted|received| (at|time|utc)$/;
const WRITTEN = /\b(publish|post|review|comment|submi|creat|sent\b|tweet|written|record|complet)/;
const FILE_MADE =
  /\b(scrap|crawl|load|fetch|collect|extract|export|ingest|retriev|import|captur|snapshot|insert|download|etl\b)/;
const OTHER_EVENT = /\b(experienc|stay|visit|purchas|order|travel|flown|releas|deliver|check ?(in|out)|sign ?up)/;
const THREAD = /\b(video|thread|article|parent|channel)\b/;
const CLOCK_ALONE = /^\d\d?[:h]\d\d(:\d\d(\.\d+)?)?\D{0,10}([+-][\d:]+)?$/;
const EDITED = /\b(updat|edit|modif)/;

export interface TimeGuess {
  /** One column, or several that the user must choose between, or none. */
  found: ColumnProfile[];
  /** Other columns of dates. */
  others: ColumnProfile[];
  /** A column that is named for a time, and holds none that can be read. */
  unreadable?: ColumnProfile;
}

const parsers = (["dmy", "mdy"] as const).map((order) => dateParser(order, "UTC"));
const isTime = (cell: string) => looksLikeDate(cell) || !Number.isNaN(parsers[0](cell));

/** `text` is the column of text, which may itself be one of replies. */
export function guessTime(all: ColumnProfile[], text?: ColumnProfile): TimeGuess {
  const ofReplies = ABOUT_REPLY.test(text?.words ?? "");
  const columns = all.filter(
    ({ path, words }) =>
      (!ABOUT_AUTHOR.test(path) || /\b(review|comment|post|tweet) (date|time)/.test(words)) &&
      (ofReplies || !ABOUT_REPLY.test(words)),
  );
  const ranks = byUsualName("time", columns);
  const named = ranks.flat();
  // A number is a time only under a name that says so.
  const dated = columns.filter((column) =>
    named.includes(column)
      ? column.shareOf(isTime) > 0.5
      : column.shareOf(ABOUT_TIME.test(column.words) ? isTime : looksLikeDate) > 0.8,
  );
  const usable = dated.filter(({ words }) => !FILE_MADE.test(words));
  const found = usable.length > 1 ? narrowed(usable, ranks, text) : usable;
  if (found.length) return { found, others: dated.filter((column) => !found.includes(column)) };
  const aboutTime = [
    ...named,
    ...columns.filter(
      (column) => /\b(date|timestamp)\b| at$/.test(column.words) || column.shareOf(isRelativeDate) > 0.5,
    ),
  ];
  const unreadable = aboutTime.find((column) => column.filled().length && !dated.includes(column));
  return { found: named.filter((column) => !column.filled().length).slice(0, 1), others: dated, unreadable };
}

/** The time of day, where it stands apart from the date. "Response time" is none, though it looks the same. */
export function guessClock(columns: ColumnProfile[], date: ColumnProfile): ColumnProfile | undefined {
  if (date.filled().some((cell) => /\d:\d\d|^\d{9}/.test(cell))) return undefined;
  return [
    ...columns.filter(({ words }) => words === date.words.replace("date", "time")),
    ...columns.filter(({ lastName }) => CLOCK_NAMES.includes(lastName)),
  ].find((column) => column.shareOf((cell) => CLOCK_ALONE.test(cell)) > 0.8);
}

/** A comment is later than its post or video throughout, so only their names tell the two times apart. */
function ownTimes(columns: ColumnProfile[], text?: ColumnProfile): ColumnProfile[] {
  const own = preferring(columns, ({ words }) => !THREAD.test(words));
  if (!text || !isComment(text)) return own;
  return preferring(
    preferring(own, ({ words }) => !/^(post|submission) /.test(words)),
    isComment,
  );
}

function narrowed(columns: ColumnProfile[], ranks: ColumnProfile[][], text?: ColumnProfile): ColumnProfile[] {
  const times = new Map(columns.map((column) => [column, timesOf(column)]));
  const known = (column: ColumnProfile) => (times.get(column) ?? []).filter((time) => !Number.isNaN(time));
  const gaps = (a: ColumnProfile, b: ColumnProfile) =>
    (times.get(a) ?? []).map((time, row) => time - (times.get(b)?.[row] ?? 0)).filter((gap) => !Number.isNaN(gap));
  const isAboutWriting = (column: ColumnProfile) => ranks.flat().includes(column) || WRITTEN.test(column.words);

  const varying = preferring(columns, (column) => new Set(known(column)).size > 1);
  // In a file sorted by day, the first rows share their day too.
  const oneDay = columns.filter(
    (column) => !varying.includes(column) && isAboutWriting(column) && known(column)[0] % DAY === 0,
  );
  if (oneDay.length && !varying.some(isAboutWriting)) return [...oneDay, ...varying];

  const events = preferring(varying, ({ words }) => !OTHER_EVENT.test(words));
  const unedited = preferring(events, ({ words }) => !EDITED.test(words));
  const plausible = ownTimes(unedited, text);
  const written = preferring(plausible, isAboutWriting);
  const earliest = Math.min(...written.flatMap(known));
  const long = plausible.filter((column) => !written.includes(column) && Math.max(...known(column)) < earliest - DAY);
  if (long.length) return [...written, ...long];

  // A post cannot be loaded before it is written. A day's slack allows for zones, and for dates without a clock.
  const isLater = (a: ColumnProfile, b: ColumnProfile) =>
    gaps(a, b).every((gap) => gap > -DAY) && gaps(a, b).some((gap) => gap > 2 * DAY);
  const first = preferring(written, (column) => !written.some((other) => isLater(column, other)));
  const best =
    ranks.map((rank) => rank.filter((column) => first.includes(column))).find((rank) => rank.length) ?? first;
  const agree = (rivals: ColumnProfile[]) =>
    rivals.every(
      (other) => gaps(other, best[0]).length && gaps(other, best[0]).every((gap) => Math.abs(gap) <= 2 * DAY),
    );
  return agree(best) ? [preferring(best, (column) => known(column).some((time) => time % DAY !== 0))[0]] : best;
}

/** In whichever order of day and month reads more of them. */
function timesOf(column: ColumnProfile): number[] {
  const [dayFirst, monthFirst] = parsers.map((parse) => column.cells().map(parse));
  return monthFirst.filter(Number.isNaN).length < dayFirst.filter(Number.isNaN).length ? monthFirst : dayFirst;
}
