// What lies behind a change: another mix of groups, or a change within them (Kitagawa, 1955).
import { sum } from "../../math/sum.ts";
import { COLUMNS } from "../../scored/columns.ts";
import type { CountRow } from "../count-table.ts";
import type { Cause } from "../finding-format.ts";
import type { FacetSeries, TestedClass } from "./evidence.ts";
import { criticalZ, minus, type Part, pool, rate, standardError } from "./proportions.ts";

/** A cause must account for this much of the change. */
const LEAST_EXPLAINED = 0.5;
/** Below this much from the mix, the change is said to be within the groups. */
const MOSTLY_WITHIN = 0.25;
const LEAST_OTHERS = 15;
const CAUSE_ALPHA = 0.05;

/** Before and after. */
type Pair = [Part, Part];

export interface Change {
  all: Pair;
  /** Whether a period belongs to each side. */
  sides: [(key: number) => boolean, (key: number) => boolean];
}

const gapOf = ([before, after]: Pair) => rate(after) - rate(before);
const less = (a: Pair, b: Pair): Pair => [minus(a[0], b[0]), minus(a[1], b[1])];

/** `groups` must add up to `all`. A group that is on one side only counts as mix. */
function split(groups: Pair[], all: Pair): { mix: number; within: number } {
  const shared = groups.filter(([before, after]) => before.n && after.n);
  const within = sum(shared.map((pair) => (gapOf(pair) * (pair[0].n / all[0].n + pair[1].n / all[1].n)) / 2));
  return { mix: gapOf(all) - within, within };
}

/** Hausman's test: how surely a second, noisier measure of the change is smaller than the change itself. */
function shrinkageZ(all: Pair, gap: number, inverseSize: number): number {
  const own = 1 / all[0].n + 1 / all[1].n;
  const error = standardError(...all) * Math.sqrt(Math.max(inverseSize / own - 1, 0.01));
  return (Math.sign(gapOf(all)) * (gapOf(all) - gap)) / error;
}

/** A group is behind a change if the other posts do not show it. */
function suspect(name: string, own: Pair, all: Pair) {
  const others = less(all, own);
  if (others.some(({ n }) => n < LEAST_OTHERS)) return [];
  const explained = 1 - gapOf(others) / gapOf(all);
  const z = shrinkageZ(all, gapOf(others), 1 / others[0].n + 1 / others[1].n);
  return [{ name, own, others, explained, z, grew: own[1].n / all[1].n > own[0].n / all[0].n }];
}

function causeIn(
  { by, groups, isAsked }: FacetSeries,
  { all, sides }: Change,
  { of }: TestedClass,
  facets: number,
  minGroup: number,
) {
  const pairOf = (rows: CountRow<number>[]) =>
    sides.map((holds) => pool(rows.filter(({ key }) => holds(key)).map(of))) as Pair;
  const pairs = groups
    .map(({ name, rows }) => ({ name, own: pairOf(rows) }))
    .filter(({ own }) => own[0].n + own[1].n > 0);
  if (pairs.length === 0) return undefined;
  const suspects = pairs.flatMap(({ name, own }) => suspect(name, own, all));
  const bar = criticalZ(Math.min(1, (2 * CAUSE_ALPHA) / (facets * pairs.length)));
  const passed = suspects
    .filter(({ explained, z }) => explained >= LEAST_EXPLAINED && z >= bar)
    .sort((a, b) => b.z - a.z);
  // A post can have several themes, so each is set against all other posts.
  const isPartition = by !== COLUMNS.themes;
  const parts = [...pairs.map(({ own }) => own), pairs.reduce((rest, { own }) => less(rest, own), all)];
  const typed = (groups: Pair[]) => {
    const { mix, within } = split(groups, all);
    return { by, type: mix / gapOf(all) >= 0.5 ? ("mix" as const) : ("within" as const), mix, within };
  };
  const named = (
    { name, own, others, z }: (typeof suspects)[number],
    cause = typed(isPartition ? parts : [own, others]),
  ) => {
    const weight = own.map(({ n }, side) => n / all[side].n);
    const share = own.map((part) => (part.n >= minGroup ? rate(part) : null));
    const group = { name, weight, share, others: others.map(rate) } as Cause["group"];
    // A change within a group cannot be shown without its shares.
    return { z, cause: { ...cause, type: share.includes(null) ? "mix" : cause.type, group } as Cause };
  };
  // When one group grows another shrinks, and the one that grew is the news.
  const isMix = isPartition && typed(parts).type === "mix";
  const grown = suspects
    .filter(({ grew, explained }) => grew && explained >= LEAST_EXPLAINED)
    .sort((a, b) => b.z - a.z)[0];
  if (passed.length > 0) return named((isMix && !passed[0].grew && grown) || passed[0]);
  if (!isPartition) return undefined;

  const shared = parts.filter(([before, after]) => before.n && after.n);
  const weights = shared.map(([before, after]) => 1 / (1 / before.n + 1 / after.n));
  if (shared.length < 2 || sum(weights) < LEAST_OTHERS) return undefined;
  const gapWithin = sum(shared.map((pair, at) => weights[at] * gapOf(pair))) / sum(weights);
  const z = shrinkageZ(all, gapWithin, 1 / sum(weights));
  const cause = typed(parts);
  if (isMix && z >= criticalZ((2 * CAUSE_ALPHA) / facets)) return grown ? named(grown) : { z, cause };
  return isAsked && Math.abs(cause.mix / gapOf(all)) <= MOSTLY_WITHIN ? { z: 0, cause } : undefined;
}

/** The surest cause among the groups, and the theme behind the change if there is one. */
export function causesOf(change: Change, facets: FacetSeries[], tested: TestedClass, minGroup: number): Cause[] {
  const found = facets
    .flatMap((facet) => causeIn(facet, change, tested, facets.length, minGroup) ?? [])
    .sort((a, b) => b.z - a.z);
  const [group, theme] = [false, true].map((isTheme) =>
    found.find(({ cause }) => (cause.by === COLUMNS.themes) === isTheme),
  );
  return [group?.z || !theme ? group?.cause : undefined, theme?.cause].filter((cause) => cause !== undefined);
}
