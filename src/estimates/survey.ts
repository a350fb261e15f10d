// The pass over a scored file that comes before a draw.
import { groupId } from "../findings/strings.ts";
import { COLUMNS } from "../scored/columns.ts";
import type { ScoredBlock, ScoredFile } from "../scored/file.ts";
import type { Earlier } from "./grow.ts";
import { combination, openKeys } from "./keys.ts";
import { Fingerprint } from "./sample-record.ts";
import type { FoundRow } from "./sampled-rows.ts";
import { Combinations } from "./strata.ts";

/** Counts the rows of each combination of the keys, and finds an earlier sample's rows among them. */
export async function survey(file: ScoredFile, keysOf: (block: ScoredBlock) => string[][], earlier?: Earlier) {
  const [combinations, print, themes] = [new Combinations(), new Fingerprint(), new Set<string>()];
  const oldRows: [key: string, row: FoundRow][] = [];
  let [rows, withoutText] = [0, 0];
  for await (const block of file.blocks()) {
    print.add(block);
    rows += block.rows.length;
    const keys = keysOf(block);
    if (file.has(COLUMNS.themes)) for (const name of block.list(COLUMNS.themes).flat()) themes.add(name);
    for (const row of block.scored) {
      // A damaged file is better refused before anyone labels it.
      if (block.firstNumber === 1) block.predictions(row);
      if (!block.texts()[row].trim()) withoutText++;
      combinations.add(keys, row);
      const old = earlier?.found.get(block.firstNumber + row);
      if (old) oldRows.push([combination(keys, row), old]);
    }
  }
  return { combinations, oldRows, rows, withoutText, fingerprint: print.finish(), themes: [...themes].sort() };
}

/** Rows that the earlier sample could not have drawn get strata of their own, by one more key. */
export async function openStrataKeys(file: ScoredFile, stratify: string[], earlier?: Earlier) {
  const valuesOf = await openKeys(file, stratify);
  const keysOf = (block: ScoredBlock) => valuesOf(block).map((values) => values.map(groupId));
  if (!earlier) return keysOf;
  return (block: ScoredBlock) => {
    const ages = new Array<string>(block.rows.length).fill("new");
    for (const row of earlier.frame.rowsIn(block)) ages[row] = "old";
    return [...keysOf(block), ages];
  };
}
