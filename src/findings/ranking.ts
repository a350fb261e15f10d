import { sum } from "../math/sum.ts";
import type { CountRow } from "./count-table.ts";
import { compareText } from "./strings.ts";
import type { Counted, Group, Ranking } from "./summary-format.ts";

export const MOST_GROUPS = 300;
/** A group that is far less negative than usual is no complaint, however many negative posts it has. */
const LEAST_OF_USUAL = 0.8;

export type Counts = Omit<CountRow<never>, "key">;

/** `width` is the number of classes, for when there may be no rows. */
export function addUp(rows: readonly Counts[], width = rows[0].counts.length): Counts {
  const total = { n: 0, counts: new Array<number>(width).fill(0) };
  for (const { n, counts } of rows) {
    total.n += n;
    for (let at = 0; at < width; at++) total.counts[at] += counts[at];
  }
  return total;
}

export function counted({ n, counts }: Counts, classes: readonly string[]): Counted {
  return { n, counts: Object.fromEntries(classes.map((label, at) => [label, counts[at]])) };
}

export function groupsOf(rows: CountRow<string>[], classes: readonly string[]): Group[] {
  return rows
    .sort((a, b) => b.n - a.n || compareText(a.key, b.key))
    .map((row) => ({ name: row.key, ...counted(row, classes) }));
}

/** The `most` largest entries that `mayShow`, and a count of the rest. */
export function rank<Entry extends Counted>(
  entries: Entry[],
  mayShow: (entry: Entry) => boolean,
  most: number,
): Ranking<Entry> {
  const shown = entries
    .filter(mayShow)
    .sort((a, b) => b.n - a.n)
    .slice(0, most);
  const posts = (some: Entry[]) => sum(some.map(({ n }) => n));
  return { shown, hidden: { groups: entries.length - shown.length, n: posts(entries) - posts(shown) } };
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Adds up the rows that `coarserKey` puts together, and sorts them by the new key. */
export function coarsen(rows: CountRow<number>[], coarserKey: (key: number) => number): CountRow<number>[] {
  const merged = groupBy(rows, ({ key }) => coarserKey(key));
  return Array.from(merged, ([key, same]) => ({ key, ...addUp(same) })).sort((a, b) => a.key - b.key);
}

/**
 * What people complain of, ranked by the negative posts beyond the usual share. By plain counts the commonest subject
 * would lead, however well it is liked. Where most posts are negative, all above half count.
 */
export function byComplaints<Entry extends Counted>(groups: readonly Entry[], label = "negative"): Entry[] {
  const usual = Math.min(0.5, sum(groups.map(({ counts }) => counts[label])) / sum(groups.map(({ n }) => n)));
  const excess = ({ n, counts }: Counted) => counts[label] - usual * n;
  return groups
    .filter(({ n, counts }) => counts[label] > 0 && counts[label] / n >= LEAST_OF_USUAL * usual)
    .sort((a, b) => excess(b) - excess(a));
}
