// Which groups stand out from the rest.
import type { RankedData } from "../finding-format.ts";
import { type Evidence, type TestedClass, testedClasses } from "./evidence.ts";
import {
  adjustedP,
  criticalZ,
  importanceOf,
  LEAST_GAP,
  marginOf,
  minus,
  type Part,
  pool,
  rate,
  shareOf,
  WIDEST_MARGIN,
  zOf,
} from "./proportions.ts";
import { RANK } from "./rank.ts";

const MOST_FINDINGS = 5;
/** Each further group of one column is less of a surprise. */
const REPEAT_WEIGHT = 0.4;
/** "No difference" must be about this much of the posts. */
const LEAST_COVERED = 0.5;

type Grouping = Evidence["groupings"][number];
type Named = Part & { name: string };

export function groupFindings(evidence: Evidence): RankedData[] {
  const groupings = evidence.groupings.filter(
    ({ rows, total }) => rows.length > 0 && total.n - rows[0].n >= evidence.minGroup,
  );
  const tested = testedClasses(evidence).map((each) => ({ ...each, alpha: each.alpha / groupings.length }));
  return groupings.flatMap((grouping) => {
    const { rows } = grouping;
    // Where the first class differs, the second mostly mirrors it.
    for (const each of tested) {
      const found = oddGroups(grouping, each, evidence);
      if (found.length > 0) return found;
    }
    return rows.length > 1 ? [noDifference(grouping, tested[0])] : [];
  });
}

const namedParts = ({ rows }: Grouping, { of }: TestedClass): Named[] =>
  rows.map((row) => ({ name: row.key, ...of(row) }));

/** Two groups make one comparison. */
const testsOf = ({ rows, total }: Grouping) =>
  rows.length === 2 && rows[0].n + rows[1].n === total.n ? 1 : rows.length;

/** Each group that is found leaves the pool, or one odd group would make all the others look odd the other way. */
function oddGroups(grouping: Grouping, tested: TestedClass, { minGroup }: Evidence): RankedData[] {
  const [all, tests] = [tested.of(grouping.total), testsOf(grouping)];
  const left = new Set(namedParts(grouping, tested));
  const found: RankedData[] = [];
  let usual = all;
  while (found.length < MOST_FINDINGS) {
    const candidates = Array.from(left, (group) => {
      const [rest, others] = [minus(usual, group), minus(all, group)];
      const z = rest.n >= minGroup ? zOf(group, rest) : 0;
      const gap = Math.sign(z) * (rate(group) - rate(others));
      return { group, others, z, gap, p: adjustedP(z, tests) };
    }).filter(({ gap, p }) => gap >= LEAST_GAP && p < tested.alpha);
    // Of two groups that mirror each other, the higher is named.
    const [best] = candidates.sort((a, b) => Math.abs(b.z) - Math.abs(a.z) + 1e-6 * Math.sign(b.z - a.z));
    if (!best) break;
    const { group, others, p } = best;
    left.delete(group);
    usual = minus(usual, group);
    found.push({
      kind: "group",
      by: grouping.by,
      name: group.name,
      label: tested.label,
      group: shareOf(group),
      others: shareOf(others),
      other: tests === 1 ? [...left][0]?.name : undefined,
      p,
      importance: importanceOf(group, others, all.n) * REPEAT_WEIGHT ** found.length,
    });
  }
  return found;
}

function noDifference(grouping: Grouping, tested: TestedClass): RankedData {
  const [{ by }, { label }] = [grouping, tested];
  const all = tested.of(grouping.total);
  const bar = criticalZ(tested.alpha / testsOf(grouping));
  const groups = namedParts(grouping, tested).map((group) => ({
    ...group,
    margin: marginOf(group, minus(all, group), bar),
  }));
  const large = groups.filter(({ margin }) => margin <= WIDEST_MARGIN);
  if (large.length < 2 || pool(large).n < LEAST_COVERED * all.n)
    return { kind: "inconclusive", by, label, margin: groups[0].margin, importance: RANK.inconclusive };
  const margin = Math.max(...large.map(({ margin }) => margin));
  return {
    kind: "no_difference",
    by,
    label,
    margin,
    groups: large.length,
    untested: groups.length - large.length,
    importance: RANK.noDifference,
  };
}
