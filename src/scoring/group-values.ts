// Each row's value for a key of `by`.
import type { GroupKey } from "../findings/group-keys.ts";
import { periodNamer } from "../findings/periods.ts";
import type { Rows } from "../io/rows.ts";
import { languageCodes } from "../text/language.ts";
import type { ScoredRows } from "./added-columns.ts";

interface Context {
  source: string;
  classes: string[];
  times(): Float64Array;
}

export function groupValues(
  key: GroupKey,
  rows: Rows,
  scored: ScoredRows,
  { source, classes, times }: Context,
): string[] {
  if ("column" in key) return rows.cells(key.column);
  if ("period" in key) return Array.from(times(), periodNamer(key.period, rows.layout.timeZone));
  const { added } = key;
  if (added === "source") return new Array(rows.length).fill(source);
  if (added === "country" || added === "region") return scored.places?.map((place) => place?.[added] ?? "") ?? [];
  const [picks, names] = added === "label" ? [scored.labels, classes] : [scored.languages, languageCodes()];
  return Array.from(picks, (pick) => names[pick] ?? "");
}
