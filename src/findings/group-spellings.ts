// Values that differ only in letter case or spacing are one group, which goes by its commonest spelling.
import { type CountData, countRows, openCountRows } from "./count-table.ts";
import type { CrossData } from "./cross-table.ts";
import { addUp, groupBy } from "./ranking.ts";
import { compareText, groupId } from "./strings.ts";
import { FIRST_COLUMN, type Tally } from "./tally-parts.ts";

/** Gives the name for a `groupId`, from the posts with each spelling. */
export function groupNamer(spellings: readonly { key: string; n: number }[]): (id: string) => string {
  const commonestLast = spellings.toSorted((a, b) => a.n - b.n || compareText(b.key, a.key));
  const names = new Map(commonestLast.map(({ key }) => [groupId(key), key]));
  return (id) => names.get(id) ?? id;
}

/** A tally counts each spelling in `groups`, and each `groupId` in its cross tables. This puts names in both. */
export function withCommonestSpellings(tally: Tally): Tally {
  const namers = tally.groups.map((levels) => groupNamer(openCountRows(levels).rows));
  const merged = (data: CountData<string>, nameOf: (id: string) => string): CountData<string> => {
    const groups = groupBy(countRows(data), ({ key }) => groupId(key));
    const counts = Array.from(groups.values(), (same) => addUp(same)).flatMap(({ n, counts }) => [n, ...counts]);
    return { ...data, keys: Array.from(groups.keys(), nameOf), counts };
  };
  const named = <Key>(facets: CrossData<Key>[]) =>
    facets.map((data, at) =>
      at < FIRST_COLUMN ? data : { ...data, names: data.names.map(namers[at - FIRST_COLUMN]) },
    );
  return {
    ...tally,
    groups: tally.groups.map((levels, at) => levels.map((data) => merged(data, namers[at]))),
    facetHours: named(tally.facetHours),
    facetDays: named(tally.facetDays),
    facetThemes: named(tally.facetThemes),
    facetEmotions: named(tally.facetEmotions),
  };
}
