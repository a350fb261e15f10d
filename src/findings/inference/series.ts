// Where a share changed: in steps, or steadily. Each period counts by its number of posts.
import { sum } from "../../math/sum.ts";
import type { Span } from "../finding-format.ts";
import { type Period, periodKey } from "../periods.ts";
import { LEAST_GAP, minus, type Part, pool, rate, shareOf, standardError, twoSidedP, zOf } from "./proportions.ts";

const LEAST_POSTS = 20;
/** With fewer periods, their scatter cannot be told from their movement. */
const PERIODS_FOR_DISPERSION = 12;
const MOST_STEPS = 6;
/** In units of chi-squared: what each further step must explain to be preferred to one straight line. */
const STEP_PENALTY = 8;
/** The part of the chance of a false finding that goes to steps. The rest goes to slopes. */
const STEP_PART = 0.75;
const LEAST_STEP_Z = 2.5;

export type Point = Part & { key: number };

/** The first and the last key. */
export type Range = [number, number];

export interface Movement {
  steady: boolean;
  before: Range;
  after: Range;
  /** After, less before. */
  gap: number;
  p: number;
}

export const within = <Row extends { key: number }>(rows: readonly Row[], [first, last]: Range) =>
  rows.filter(({ key }) => key >= first && key <= last);

export function spanOf(points: readonly Point[], range: Range, period: Period): Span {
  return {
    ...shareOf(pool(within(points, range))),
    first: periodKey(period, range[0]),
    last: periodKey(period, range[1]),
  };
}

export function median(values: number[]): number {
  const sorted = Float64Array.from(values).sort();
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * How many times more the share varies from one period to the next than chance would have it. Real posts come in bursts,
 * and a test that ignored this would find a change everywhere. The largest jumps are left out: they may be the changes.
 */
export function dispersionOf(points: readonly Point[]): number {
  const large = points.filter(({ n }) => n >= 5);
  if (large.length < PERIODS_FOR_DISPERSION) return 1;
  const jumps = large
    .slice(1)
    .map((point, at) => ((rate(point) - rate(large[at])) / standardError(point, large[at])) ** 2);
  const kept = jumps.sort((a, b) => a - b).slice(0, Math.round(0.8 * jumps.length));
  // The mean of the lower four fifths of a chi-squared variable.
  const dispersion = sum(kept) / kept.length / 0.4377;
  return dispersion > 1 + 3 / Math.sqrt(jumps.length) ? dispersion : 1;
}

/** Whether the periods surely differ, by more than a reader would call steady. */
export function isUneven(points: readonly Point[]): boolean {
  const all = pool(points);
  const [variance, freedom] = [rate(all) * (1 - rate(all)), points.length - 1];
  const excess = sum(points.map((point) => point.n * (rate(point) - rate(all)) ** 2)) - freedom * variance;
  return excess > 3 * Math.sqrt(2 * freedom) * variance && Math.sqrt(excess / all.n) >= LEAST_GAP;
}

/** The split with the surest gap. Its `p` allows for the search, by Miller and Siegmund's formula (1982). */
function bestSplit(points: readonly Point[], dispersion: number) {
  const all = pool(points);
  const splits: { at: number; z: number; share: number }[] = [];
  let before = { n: 0, count: 0 };
  for (const [at, point] of points.entries()) {
    const after = minus(all, before);
    if (Math.min(before.n, after.n) >= LEAST_POSTS)
      splits.push({ at, z: Math.abs(zOf(before, after)) / Math.sqrt(dispersion), share: before.n / all.n });
    before = pool([before, point]);
  }
  if (splits.length === 0) return undefined;
  const [early, late] = [splits[0].share, splits[splits.length - 1].share];
  const { at, z } = splits.reduce((best, split) => (split.z > best.z ? split : best));
  const density = Math.exp(-(z * z) / 2) / Math.sqrt(2 * Math.PI);
  const searched = density * ((z - 1 / z) * Math.log((late * (1 - early)) / (early * (1 - late))) + 4 / z);
  return { at, z, p: z > 1 ? Math.min(1, searched, twoSidedP(z) * splits.length) : 1 };
}

/** Binary segmentation, surest split first. Returns the positions at which a new level starts. */
function findSteps(points: readonly Point[], dispersion: number, alpha: number) {
  const steps: { at: number; z: number; p: number }[] = [];
  while (steps.length < MOST_STEPS) {
    const edges = [0, ...steps.map(({ at }) => at), points.length].sort((a, b) => a - b);
    const splits = edges.slice(1).flatMap((end, part) => {
      const split = bestSplit(points.slice(edges[part], end), dispersion);
      // Each further step has several stretches to turn up in.
      return split && split.p < alpha / (edges.length - 1) ? [{ ...split, at: edges[part] + split.at }] : [];
    });
    if (splits.length === 0) break;
    steps.push(splits.reduce((best, split) => (split.z > best.z ? split : best)));
  }
  return steps.sort((a, b) => a.at - b.at);
}

/** Cochran and Armitage's test for a straight line. */
function slopeZ(points: readonly Point[], dispersion: number): number {
  const all = pool(points);
  const centre = sum(points.map(({ key, n }) => key * n)) / all.n;
  const spread = sum(points.map(({ key, n }) => n * (key - centre) ** 2));
  const lean = sum(points.map(({ key, count }) => count * (key - centre)));
  return lean / Math.sqrt(dispersion * rate(all) * (1 - rate(all)) * spread) || 0;
}

/** The periods that hold the first and the last `share` of the posts. They do not overlap. */
export function ends(points: readonly Point[], share: number): { before: Range; after: Range } {
  const wanted = share * pool(points).n;
  const reach = (ordered: readonly Point[]) => {
    let posts = 0;
    const reached = ordered.findIndex(({ n }) => {
      posts += n;
      return posts >= wanted;
    });
    return Math.min(reached, ordered.length - 2);
  };
  const last = reach(points);
  const first = Math.max(last + 1, points.length - 1 - reach(points.toReversed()));
  return { before: [points[0].key, points[last].key], after: [points[first].key, points[points.length - 1].key] };
}

/** One steady movement, or each step between the levels on either side of it, whichever fits better. */
export function findMovements(points: readonly Point[], alpha: number, leastGap = LEAST_GAP): Movement[] {
  if (points.length < 2) return [];
  const dispersion = dispersionOf(points);
  const steps = findSteps(points, dispersion, STEP_PART * alpha);
  const slope = points.length > 3 ? slopeZ(points, dispersion) : 0;
  const stepsExplain = sum(steps.map(({ z }, at) => z * z - (at ? STEP_PENALTY : 0)));
  const movement = (steady: boolean, before: Range, after: Range, p: number) => {
    const [early, late] = [before, after].map((range) => pool(within(points, range)));
    return { steady, before, after, p, gap: rate(late) - rate(early), z: zOf(late, early) / Math.sqrt(dispersion) };
  };
  // A step that is too slight to be sure of would pass for a slope.
  const rival = steps.length ? stepsExplain : (bestSplit(points, dispersion)?.z ?? 0) ** 2;
  const { before, after } = ends(points, 0.25);
  const steady = movement(true, before, after, twoSidedP(slope) / (1 - STEP_PART));
  if (steady.p < alpha && slope * slope > rival && Math.sign(slope) * steady.gap >= leastGap) return [steady];
  const edges = [0, ...steps.map(({ at }) => at), points.length];
  const level = (part: number): Range => [points[edges[part]].key, points[edges[part + 1] - 1].key];
  // Later splits may have taken away what made an earlier one sure.
  return steps
    .map(({ p }, at) => movement(false, level(at), level(at + 1), p / STEP_PART))
    .filter(({ gap, z }) => Math.abs(gap) >= leastGap && Math.abs(z) >= LEAST_STEP_Z);
}
