import type { CountRow } from "./count-table.ts";
import { periodKey } from "./periods.ts";
import { type SampleData, textsOf } from "./post-sample.ts";
import type { UnusualDay } from "./summary-format.ts";
import { countTerms } from "./term-counts.ts";
import { distinctiveTerms, leadingTerms } from "./terms.ts";

const NEIGHBOURS_EACH_SIDE = 7;
const LEAST_NEIGHBOURS = 4;
const UNUSUAL_Z = 3.5;
/** On a day that stands out for its volume, a smaller shift is worth naming. */
const SUPPORTING_Z = 2;
const LEAST_SHIFT = 0.05;
const LEAST_VOLUME_RATIO = 2;
const MOST_DAYS = 5;
const TERMS_PER_DAY = 6;
const BASELINE_POSTS = 2000;
/** Turns a median absolute deviation into a standard deviation. */
const NORMAL_SCALE = 1.4826;

type Day = CountRow<number>;

function median(values: number[]): number {
  const sorted = Float64Array.from(values).sort();
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** How far `value` lies above the others, against their own spread or chance, whichever is larger. */
function robustZ(value: number, others: number[], chance: number): number {
  const centre = median(others);
  const spread = NORMAL_SCALE * median(others.map((other) => Math.abs(other - centre)));
  // The median of a few days is itself uncertain.
  return (value - centre) / (Math.max(spread, chance) * Math.sqrt(1 + Math.PI / 2 / others.length));
}

function largestRise(day: Day, neighbours: Day[], classes: string[]) {
  // On this scale, a share's sampling error is 1 / (2 √n) whatever its size.
  const stable = (share: number) => Math.asin(Math.sqrt(share));
  const rises = classes.map((label, at) => {
    const share = day.counts[at] / day.n;
    const others = neighbours.map(({ n, counts }) => counts[at] / n);
    const z = robustZ(stable(share), others.map(stable), 0.5 / Math.sqrt(day.n));
    return { z, shift: { label, share, usualShare: median(others) } };
  });
  return rises.filter(({ shift }) => shift.share - shift.usualShare >= LEAST_SHIFT).sort((a, b) => b.z - a.z)[0];
}

function judge(day: Day, neighbours: Day[], classes: string[], minGroup: number) {
  if (day.n < minGroup || neighbours.length < LEAST_NEIGHBOURS) return [];
  const volumes = neighbours.map(({ n }) => n);
  const usualPosts = median(volumes);
  // Likewise for the root of a count, whose sampling error is 1/2.
  const volumeZ = day.n >= LEAST_VOLUME_RATIO * usualPosts ? robustZ(Math.sqrt(day.n), volumes.map(Math.sqrt), 0.5) : 0;
  const isBusy = volumeZ >= UNUSUAL_Z;
  const comparable = neighbours.filter(({ n }) => n >= minGroup);
  const rise = comparable.length >= LEAST_NEIGHBOURS ? largestRise(day, comparable, classes) : undefined;
  const shift = rise && rise.z >= (isBusy ? SUPPORTING_Z : UNUSUAL_Z) ? rise.shift : undefined;
  if (!isBusy && !shift) return [];
  return [{ day, usualPosts: isBusy ? usualPosts : undefined, shift, strength: Math.hypot(volumeZ, rise?.z ?? 0) }];
}

/** The days that differ most from those around them, strongest first. `days` are in order. */
export function findUnusualDays(days: Day[], sample: SampleData, classes: string[], minGroup: number): UnusualDay[] {
  const unusual = days
    .flatMap((day, at) => {
      const around = days.slice(Math.max(0, at - NEIGHBOURS_EACH_SIDE), at + NEIGHBOURS_EACH_SIDE + 1);
      return judge(
        day,
        around.filter((other) => other !== day),
        classes,
        minGroup,
      );
    })
    .sort((a, b) => b.strength - a.strength)
    .slice(0, MOST_DAYS);
  if (unusual.length === 0) return [];

  const ordinary = sample.texts.filter((_, at) => unusual.every(({ day }) => day.key !== sample.strata[at]));
  const step = Math.ceil(ordinary.length / BASELINE_POSTS);
  const [baseline, ...ofDays] = countTerms([
    ordinary.filter((_, at) => at % step === 0),
    ...unusual.map(({ day }) => textsOf(sample, day.key)),
  ]);
  return unusual.map(({ day, usualPosts, shift }, at) => {
    const terms = distinctiveTerms(ofDays[at], [{ ...baseline, weight: 1 }]);
    const named = leadingTerms(terms, TERMS_PER_DAY).map(({ term }) => term);
    return { day: periodKey("day", day.key), n: day.n, usualPosts, shift, terms: named };
  });
}
