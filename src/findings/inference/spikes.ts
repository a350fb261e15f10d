// Short stretches that stand out from the periods around them, by their share or by their number of posts.
import { adjustedP, minus, pool, rate, zOf } from "./proportions.ts";
import { dispersionOf, median, type Point, type Range } from "./series.ts";

const NEIGHBOURS_EACH_SIDE = 7;
const LEAST_NEIGHBOURS = 3;
const LONGEST = 3;
const LEAST_RISE = 0.05;
const LEAST_VOLUME_RATIO = 2;
const MOST_SPIKES = 5;
/** Turns a median absolute deviation into a standard deviation. */
const NORMAL_SCALE = 1.4826;

export interface Spike {
  range: Range;
  /** The keys of the periods that it was compared with. */
  around: number[];
  p: number;
}

function sidesOf(points: readonly Point[], start: number, end: number): Point[][] {
  return [
    points.slice(Math.max(0, start - NEIGHBOURS_EACH_SIDE), start),
    points.slice(end, end + NEIGHBOURS_EACH_SIDE),
  ];
}

/** How surely the stretch is above its neighbours. It must be above both sides, or it is the start of a new level. */
function riseZ(points: readonly Point[], start: number, end: number): number {
  const sides = sidesOf(points, start, end).filter((side) => side.length > 0);
  if (sides.flat().length < LEAST_NEIGHBOURS * (end - start)) return 0;
  const [during, usual] = [pool(points.slice(start, end)), pool(sides.flat())];
  const rise = rate(during) - rate(usual);
  if (rise < LEAST_RISE) return 0;
  // At an end of the series only one period can pass, and its next neighbour stands in for the missing side.
  if (sides.length === 1 && end - start > 1) return 0;
  const walls = sides.length === 2 ? sides.map(pool) : [points[start - 1] ?? points[end]];
  const isClear = (wall: Point | typeof usual) =>
    rate(during) - rate(wall) >= rise / 2 && (sides.length === 1 || zOf(during, wall) >= 2);
  return walls.every(isClear) ? zOf(during, usual) : 0;
}

/** Surest first. Each one that is found is taken out, so that it does not hide the next. */
export function findShareSpikes(series: readonly Point[], alpha: number, minGroup: number): Spike[] {
  const scale = Math.sqrt(dispersionOf(series));
  // One-sided, and over stretches that overlap.
  const tests = series.length;
  const spikes: Spike[] = [];
  let points = [...series];
  while (spikes.length < MOST_SPIKES) {
    let best = { start: 0, end: 0, z: 0 };
    for (let start = 0; start < points.length; start++) {
      for (let end = start + 1; end <= Math.min(points.length, start + LONGEST); end++) {
        if (points[end - 1].key - points[start].key >= end - start) break;
        if (pool(points.slice(start, end)).n < minGroup) continue;
        const z = riseZ(points, start, end) / scale;
        if (z > best.z) best = { start, end, z };
      }
    }
    const { start, end, z } = best;
    const p = adjustedP(z, tests);
    if (p >= alpha) break;
    const around = sidesOf(points, start, end).flatMap((side) => side.map(({ key }) => key));
    spikes.push({ range: [points[start].key, points[end - 1].key], around, p });
    points = points.filter((_, at) => at < start || at >= end);
  }
  return spikes;
}

/** Periods with far more posts than the median of those on each side, against their own scatter or chance. */
export function findVolumeSpikes(
  points: readonly Point[],
  alpha: number,
  minGroup: number,
): (Spike & { usualPosts: number })[] {
  const spikes = points.flatMap(({ key, n }, at) => {
    const sides = sidesOf(points, at, at + 1).filter((side) => side.length > 0);
    const around = sides.flat();
    const usualPosts = median(around.map(({ n }) => n));
    const isHigh = sides.every((side) => n >= LEAST_VOLUME_RATIO * median(side.map(({ n }) => n)));
    if (n < minGroup || around.length <= LEAST_NEIGHBOURS || !isHigh || n < LEAST_VOLUME_RATIO * usualPosts) return [];
    // The root of a count has a sampling error of a half, whatever its size.
    const centre = Math.sqrt(usualPosts);
    const spread = NORMAL_SCALE * median(around.map(({ n }) => Math.abs(Math.sqrt(n) - centre)));
    const z = (Math.sqrt(n) - centre) / (Math.max(spread, 0.5) * Math.sqrt(1 + Math.PI / 2 / around.length));
    const p = adjustedP(z, points.length / 2);
    return p < alpha ? [{ range: [key, key] as Range, around: around.map(({ key }) => key), usualPosts, p, z }] : [];
  });
  return spikes.sort((a, b) => b.z - a.z).slice(0, MOST_SPIKES);
}

/** The series less some of its posts. */
export function without(points: readonly Point[], taken: readonly Point[]): Point[] {
  return points
    .map((point) => ({ key: point.key, ...minus(point, pool(taken.filter(({ key }) => key === point.key))) }))
    .filter(({ n }) => n > 0);
}
