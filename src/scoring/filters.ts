// The filters that can judge a row by itself. Those that compare rows are in corpus.ts.
import { InputError, unknownChoice } from "../base/errors.ts";
import { once } from "../base/once.ts";
import { groupId } from "../findings/strings.ts";
import { dateParser } from "../io/dates/parse.ts";
import type { Rows } from "../io/rows.ts";
import type { Table } from "../io/table.ts";
import { keywordMatcher } from "../text/keywords.ts";
import { identifyLanguages, languageCodes } from "../text/language.ts";
import type { JobOptions } from "./options.ts";
import { joinTexts, textsOf } from "./text-columns.ts";

const DAY = 86_400_000;

export type Filter =
  "not_a_post" | "deleted" | "where" | "keyword" | "excluded" | "language" | "date" | "repost" | "duplicate";

/** For each row, why it is not to be scored, if it is not. */
export type Removals = (Filter | "malformed" | undefined)[];

export interface RowFilters {
  keywords: string[];
  exclude: string[];
  /** Epoch milliseconds; `before` itself is outside. */
  from?: number;
  before?: number;
  reposts: boolean;
  /** ISO 639-1 codes. Empty keeps all. */
  languages: string[];
}

/** The columns that the filters read, as one input names them. */
export interface FilteredInput {
  /** The text columns after the first. */
  otherTexts?: string[];
  /** A row must have one of the values in each column. */
  where?: { column: string; values: string[] }[];
}

export function rowFiltersOf({ keywords = [], exclude = [], reposts = true, ...options }: JobOptions): RowFilters {
  const parse = dateParser(options.dateOrder, options.timeZone ?? "UTC");
  const moment = (flag: "since" | "until") => {
    const text = options[flag];
    if (text === undefined) return undefined;
    const time = /^\d{4}-\d\d?-\d\d?(?!\d)/.test(text) ? parse(text) : Number.NaN;
    if (Number.isNaN(time)) {
      throw new InputError(
        (option) => `${option(flag, text)} is not a date. Write it as 2020-03-16 or 2020-03-16T09:30.`,
        { option: flag },
      );
    }
    if (flag === "since") return time;
    // A day is kept to its end, however long the zone makes it.
    return text.includes(":") ? time + 1 : parse(new Date(dateParser("ymd", "UTC")(text) + DAY).toJSON().slice(0, 10));
  };
  const [from, before] = [moment("since"), moment("until")];
  if (from !== undefined && before !== undefined && from >= before)
    throw new InputError((option) => `${option("since")} is after ${option("until")}.`, { option: "since" });
  return { keywords, exclude, from, before, reposts, languages: [options.language ?? []].flat().map(languageCode) };
}

function languageCode(given: string): string {
  const known = languageCodes().filter(Boolean);
  const code = given
    .trim()
    .toLowerCase()
    .replace(/[-_].*/, "");
  if (known.includes(code)) return code;
  throw unknownChoice("language", given, known.toSorted(), "language");
}

/** Case, spacing and the spelling of a number, such as 5 or 5.0, do not count. */
function comparable(value: string): string {
  const text = groupId(value);
  return /^-?\d+\.\d+$/.test(text) ? text.replace(/\.?0+$/, "") : text;
}

export function conditionsIn(table: Table, where: JobOptions["where"] = []): FilteredInput["where"] {
  const wanted = new Map<string, string[]>();
  for (const condition of [where].flat()) {
    const [, name, value] = /^([^=]*[^=!<>])==?(.*)$/s.exec(condition) ?? [];
    if (!name) {
      const example = "country=ES";
      throw new InputError((option) => `"${condition}" is no condition. Write it as ${option("where", example)}.`, {
        option: "where",
      });
    }
    const column = table.column(name.trim(), "where");
    wanted.set(column, [...(wanted.get(column) ?? []), comparable(value)]);
  }
  return Array.from(wanted, ([column, values]) => ({ column, values }));
}

export function filtersByDate({ from, before }: RowFilters): boolean {
  return from !== undefined || before !== undefined;
}

/** `texts` is called only if a filter needs them. */
export function removalsOf(
  rows: Rows,
  filters: RowFilters,
  { otherTexts, where = [] }: FilteredInput,
  texts = () => textsOf(rows, otherTexts),
): Removals {
  if (rows.layout.roles.mark) return rows.role("mark").map((mark) => mark || undefined) as Removals;
  const joined = once(() => joinTexts(texts()));
  const removals: Removals = new Array(rows.length).fill(undefined);
  for (const row of rows.problems.keys()) removals[row] = "malformed";
  for (const row of rows.nonPosts()) removals[row] = "not_a_post";
  const remove = (filter: Filter, unwanted: (row: number) => boolean) => {
    for (let row = 0; row < removals.length; row++) if (!removals[row] && unwanted(row)) removals[row] = filter;
  };
  for (const { column, values } of where) {
    const cells = rows.cells(column);
    remove("where", (row) => !values.includes(comparable(cells[row])));
  }
  if (filtersByDate(filters)) {
    const { from = -Infinity, before = Infinity } = filters;
    const times = rows.times();
    remove("date", (row) => !(times[row] >= from && times[row] < before));
  }
  if (filters.keywords.length) {
    const matches = keywordMatcher(filters.keywords);
    remove("keyword", (row) => !matches(joined()[row]));
  }
  if (filters.exclude.length) {
    const matches = keywordMatcher(filters.exclude);
    remove("excluded", (row) => matches(joined()[row]));
  }
  if (!filters.reposts) {
    const reposts = rows.reposts(joined());
    remove("repost", (row) => reposts[row]);
  }
  if (filters.languages.length) {
    const wanted = languageCodes().map((code) => filters.languages.includes(code));
    const found = identifyLanguages(joined().map((text, row) => (removals[row] ? "" : text)));
    remove("language", (row) => !wanted[found[row]]);
  }
  return removals;
}
