// What `by` can name, for `analyze` and `estimate` alike: a column, a period, or something that scoring adds.
import type { Table } from "../io/table.ts";
import { COLUMNS } from "../scored/columns.ts";
import { PERIODS, type Period, periodOfGrouping } from "./periods.ts";
import { refusePersonalColumn } from "./personal.ts";

const ADDED = ["language", "country", "region", "source", "label"] as const;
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
  refusePersonalColumn(table, column, textColumns);
  return { column };
}

/** The name under which a column's value is counted. */
export function groupKey(value: string): string {
  return value.trim().slice(0, KEY_CHARACTERS);
}
