import { sum } from "../math/sum.ts";
import type { CountRow } from "./count-table.ts";
import { compareText } from "./strings.ts";
import type { Counted, Group, Ranking } from "./summary-format.ts";

export function counted({ n, counts }: Omit<CountRow<never>, "key">, classes: readonly string[]): Counted {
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

/** Adds up the rows that `coarserKey` puts together, and sorts them by the new key. */
export function coarsen(rows: CountRow<number>[], coarserKey: (key: number) => number): CountRow<number>[] {
  const merged = new Map<number, CountRow<number>>();
  for (const row of rows) {
    const key = coarserKey(row.key);
    const { n = 0, counts } = merged.get(key) ?? {};
    merged.set(key, { key, n: n + row.n, counts: row.counts.map((count, at) => count + (counts?.[at] ?? 0)) });
  }
  return [...merged.values()].sort((a, b) => a.key - b.key);
}

/** The aspects with any negative mention, those with the most first. */
export function byComplaints(aspects: readonly Group[]): Group[] {
  return aspects.filter(({ counts }) => counts.negative > 0).sort((a, b) => b.counts.negative - a.counts.negative);
}
