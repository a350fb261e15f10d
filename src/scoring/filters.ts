// The filters that can judge a row by itself. Those that compare rows are in corpus.ts.
import { InputError } from "../base/errors.ts";
import { dateParser } from "../io/dates/parse.ts";
import type { Rows } from "../io/rows.ts";
import { keywordMatcher } from "../text/keywords.ts";
import type { ScoringOptions } from "./options.ts";

const DAY = 86_400_000;

export type Filter = "not_a_post" | "deleted" | "keyword" | "excluded" | "date" | "repost" | "duplicate";

/** For each row, why it is not to be scored, if it is not. */
export type Removals = (Filter | "malformed" | undefined)[];

export interface RowFilters {
  keywords: string[];
  exclude: string[];
  /** Epoch milliseconds; `before` itself is outside. */
  from?: number;
  before?: number;
  reposts: boolean;
}

export function rowFiltersOf({ keywords = [], exclude = [], reposts = true, ...options }: ScoringOptions): RowFilters {
  const parse = dateParser(options.dateOrder, options.timeZone ?? "UTC");
  const moment = (flag: "since" | "until") => {
    const text = options[flag];
    if (text === undefined) return undefined;
    const time = /^\d{4}-\d\d?-\d\d?(?!\d)/.test(text) ? parse(text) : Number.NaN;
    if (Number.isNaN(time))
      throw new InputError(`--${flag} ${text} is not a date. Write it as 2020-03-16 or 2020-03-16T09:30.`);
    if (flag === "since") return time;
    // A day is kept to its end, however long the zone makes it.
    return text.includes(":") ? time + 1 : parse(new Date(dateParser("ymd", "UTC")(text) + DAY).toJSON().slice(0, 10));
  };
  const [from, before] = [moment("since"), moment("until")];
  if (from !== undefined && before !== undefined && from >= before) throw new InputError("--since is after --until.");
  return { keywords, exclude, from, before, reposts };
}

export function filtersByDate({ from, before }: RowFilters): boolean {
  return from !== undefined || before !== undefined;
}

export function filterRows(rows: Rows, texts: readonly string[], filters: RowFilters): Removals {
  if (rows.layout.roles.mark) return rows.role("mark").map((mark) => mark || undefined) as Removals;
  const removals: Removals = new Array(rows.length).fill(undefined);
  for (const row of rows.problems.keys()) removals[row] = "malformed";
  for (const row of rows.nonPosts()) removals[row] = "not_a_post";
  const remove = (filter: Filter, unwanted: (row: number) => boolean) => {
    for (let row = 0; row < removals.length; row++) if (!removals[row] && unwanted(row)) removals[row] = filter;
  };
  if (filtersByDate(filters)) {
    const { from = -Infinity, before = Infinity } = filters;
    const times = rows.times();
    remove("date", (row) => !(times[row] >= from && times[row] < before));
  }
  if (filters.keywords.length) {
    const matches = keywordMatcher(filters.keywords);
    remove("keyword", (row) => !matches(texts[row]));
  }
  if (filters.exclude.length) {
    const matches = keywordMatcher(filters.exclude);
    remove("excluded", (row) => matches(texts[row]));
  }
  if (!filters.reposts) {
    const reposts = rows.reposts(texts);
    remove("repost", (row) => reposts[row]);
  }
  return removals;
}
