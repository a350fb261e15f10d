// The filters that compare rows, and so must see them all in order: deletions and duplicates.
import { asBuffer, type Block, type Layout } from "../io/block.ts";
import { openRows } from "../io/detect.ts";
import { MAX_TEXT_LENGTH } from "../io/limits.ts";
import type { Table } from "../io/table.ts";
import { filterRows, type Removals, type RowFilters } from "./filters.ts";

export type Sieve = (block: Block, layout: Layout) => Removals;

/** Undefined when no row depends on another. Otherwise, hand it every block of every table in order. */
export async function openSieve(tables: Table[], filters: RowFilters, dedupe: boolean): Promise<Sieve | undefined> {
  const withdrawn = await findWithdrawals(tables);
  const seen = dedupe ? new (await import("./seen-texts.ts")).SeenTexts() : undefined;
  if (!seen && !withdrawn.size) return undefined;
  let position = 0;
  return (block, layout) => {
    const rows = openRows(block, layout);
    const texts = rows.texts();
    const ids = withdrawn.size ? rows.role("id") : [];
    const removals = filterRows(rows, texts, filters);
    for (let row = 0; row < rows.length; row++, position++) {
      const text = texts[row];
      if (removals[row] === "not_a_post" || rows.problems.has(row)) continue;
      if (position < (withdrawn.get(ids[row]) ?? 0)) removals[row] = "deleted";
      else if (!removals[row] && text.trim() && text.length <= MAX_TEXT_LENGTH && seen?.add(text))
        removals[row] = "duplicate";
    }
    return removals;
  };
}

/** For each withdrawn id, the position before which its rows are void. A pipe is not read ahead. */
async function findWithdrawals(tables: Table[]): Promise<Map<string, number>> {
  const withdrawn = new Map<string, number>();
  const markOf = (table: Table) => table.detected.known?.withdrawalMark;
  if (!tables.some(markOf) || tables.some(({ source }) => source.size === undefined)) return withdrawn;
  let position = 0;
  for (const table of tables) {
    for await (const block of table.blocks({ lastPass: false })) {
      if (markOf(table)?.test(asBuffer(block.bytes).toString("latin1"))) {
        const rows = openRows(block, table.layout);
        const ids = rows.role("id");
        for (const [row, named] of rows.role("withdraws").entries()) {
          // A list holds the versions of an edited post, which may come in any order.
          const versions: string[] | undefined = named.startsWith("[") ? JSON.parse(named) : undefined;
          for (const earlier of versions?.slice(0, Math.max(0, versions.indexOf(ids[row]))) ?? [])
            withdrawn.set(earlier, Infinity);
          if (named && !versions) withdrawn.set(named, position + row);
        }
      }
      position += block.lines.length;
    }
  }
  return withdrawn;
}
