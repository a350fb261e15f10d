// What `by` can name, for `analyze` and `estimate` alike: a column, a period, or something that scoring adds.
import { InputError } from "../base/errors.ts";
import type { Table } from "../io/table.ts";
import { COLUMNS } from "../scored/columns.ts";
import { PERIODS, type Period, periodOfGrouping } from "./periods.ts";
import { personalReason } from "./personal.ts";

const ADDED = ["language", "country", "region", "source", "label"] as const;
const SOURCE_COLUMN = /^(source|channel|platform|site|subreddit)$/i;
const KEY_CHARACTERS = 120;

export type GroupKey = { column: string } | { period: Period } | { added: (typeof ADDED)[number] };

/** A column of the table's own wins over a plain word such as `week` or `language`, but not over `time:week` or `tm_language`. */
export function resolveKey(table: Table, key: string, textColumns: readonly string[] = []): GroupKey {
  const lower = key.trim().toLowerCase();
  const word = table.columns.some((column) => column.trim().toLowerCase() === lower) ? undefined : lower;
  const period = periodOfGrouping(lower) ?? PERIODS.find((name) => name === word);
  if (period) return { period };
  const added = ADDED.find((name) => name === word || COLUMNS[name] === lower);
  if (added) return { added };
  const column = table.column(key, "by");
  const reason = personalReason(table, column, textColumns);
  if (!reason) return { column };
  throw new InputError(
    `The column ${column} ${reason}. Grouping by it would give a profile of each person, which Tonemill does not make. Compare by a column that groups many people, such as a place, product or source.`,
    { option: "by" },
  );
}

/** Where the posts came from. A source that joins or leaves can pass for a change of mood, so it is checked unasked. */
export function sourceColumnOf(
  tables: Table[],
  asked: readonly GroupKey[],
  textColumns: readonly string[],
): string | undefined {
  const column = tables[0].columns.find((name) => SOURCE_COLUMN.test(name));
  if (column === undefined || asked.some((key) => "column" in key && key.column === column)) return undefined;
  const suits = (table: Table) =>
    table.roles.time && table.columns.includes(column) && !personalReason(table, column, textColumns);
  return tables.every(suits) ? column : undefined;
}

/** The name under which a column's value is counted. */
export function groupKey(value: string): string {
  return value.trim().slice(0, KEY_CHARACTERS);
}
