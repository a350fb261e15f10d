// Tests of the difference between two shares.
import type { Share } from "../finding-format.ts";

/** The chance that a file with no real difference gets a finding of one kind. */
export const ALPHA = 0.02;
/** A smaller gap is not worth a reader's time, however sure it is. */
export const LEAST_GAP = 0.03;
/** "No difference" is said only when a gap of this size would have been found. */
export const WIDEST_MARGIN = 0.1;
/** Found nine times in ten, that is. */
const POWER_Z = 1.28;
const Z_95 = 1.96;

/** `count` of `n` posts. */
export type Part = Pick<Share, "n" | "count">;

export const rate = ({ n, count }: Part) => (n ? count / n : 0);
export const shareOf = ({ n, count }: Part): Share => ({ n, count, share: rate({ n, count }) });
export const minus = (a: Part, b: Part): Part => ({ n: a.n - b.n, count: a.count - b.count });

export function pool(parts: readonly Part[]): Part {
  const total = { n: 0, count: 0 };
  for (const { n, count } of parts) {
    total.n += n;
    total.count += count;
  }
  return total;
}

/** The chance that a standard normal value is further from zero than `z`. Numerical Recipes' `erfcc`, good to seven digits. */
export function twoSidedP(z: number): number {
  const x = Math.abs(z) / Math.SQRT2;
  const t = 1 / (1 + x / 2);
  const terms = [
    -1.26551223, 1.00002368, 0.37409196, 0.09678418, -0.18628806, 0.27886807, -1.13520398, 1.48851587, -0.82215223,
    0.17087277,
  ];
  return Math.min(1, t * Math.exp(-x * x + terms.reduceRight((sum, term) => term + t * sum, 0)));
}

/** The `z` whose two-sided chance is `p`. */
export function criticalZ(p: number): number {
  let [low, high] = [0, 40];
  while (high - low > 1e-6) {
    const middle = (low + high) / 2;
    if (twoSidedP(middle) > p) low = middle;
    else high = middle;
  }
  return high;
}

/** With Bonferroni's allowance for the number of tests. */
export const adjustedP = (z: number, tests: number) => Math.min(1, twoSidedP(z) * tests);

/**
 * Above zero when `a` has the larger share: the signed root of the G statistic with Yates's correction, which stays
 * close to Fisher's exact test in small groups.
 */
export function zOf(a: Part, b: Part): number {
  const share = (a.count + b.count) / (a.n + b.n);
  const excess = a.count - a.n * share;
  if (!(Math.abs(excess) > 0.5)) return 0;
  const shift = excess - Math.sign(excess) / 2;
  const cell = (expected: number, more: number) => (expected + more) * Math.log1p(more / expected);
  const g =
    cell(a.n * share, shift) +
    cell(a.n * (1 - share), -shift) +
    cell(b.n * share, -shift) +
    cell(b.n * (1 - share), shift);
  return Math.sign(excess) * Math.sqrt(Math.max(0, 2 * g));
}

/** Of the gap between two shares, if they were the same. */
export function standardError(a: Part, b: Part): number {
  const share = (a.count + b.count + 1) / (a.n + b.n + 2);
  return Math.sqrt(share * (1 - share) * (1 / a.n + 1 / b.n));
}

/** The least gap that a test with this bar would have found, and that the counts rule out. */
export function marginOf(a: Part, b: Part, bar: number): number {
  const error = standardError(a, b);
  return Math.max(LEAST_GAP, (bar + POWER_Z) * error, Math.abs(rate(a) - rate(b)) + Z_95 * error);
}

/** The gap that is sure, weighted by the share of all posts that it concerns, so that a few extreme posts cannot lead. */
export function importanceOf(a: Part, b: Part, total: number): number {
  const gap = Math.max(0, Math.abs(rate(a) - rate(b)) - standardError(a, b));
  return gap * ((a.n * b.n) / (a.n + b.n) / total) ** 0.75;
}

/** Wilson's 95% interval. */
export function intervalOf({ n, count }: Part): { low: number; high: number } {
  const square = Z_95 ** 2;
  const centre = (count + square / 2) / (n + square);
  const half = (Z_95 * Math.sqrt((count * (n - count)) / n + square / 4)) / (n + square);
  return { low: Math.max(0, centre - half), high: Math.min(1, centre + half) };
}
