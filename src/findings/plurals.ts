import type { CountRow } from "./count-table.ts";

/** The same for a term and its regular plural. It need not be a word. */
export function pluralBlind(term: string): string {
  return term
    .replace(/ies$/, "y")
    .replace(/(?<=[^s])s$/, "")
    .replace(/ie$/, "y")
    .replace(/(?<=ch|sh|ss|x|o)e$/, "");
}

/** Counts "battery" and "batteries" together, under whichever is commoner. */
export function mergePlurals(rows: CountRow<string>[]): CountRow<string>[] {
  const merged = new Map<string, CountRow<string>>();
  for (const row of rows.toSorted((a, b) => b.n - a.n || a.key.length - b.key.length)) {
    const { key = row.key, n = 0, counts } = merged.get(pluralBlind(row.key)) ?? {};
    merged.set(pluralBlind(row.key), {
      key,
      n: n + row.n,
      counts: row.counts.map((count, at) => count + (counts?.[at] ?? 0)),
    });
  }
  return [...merged.values()];
}
