// Which rows of each stratum go into a sample.
import { InputError, type OptionWording } from "../base/errors.ts";
import type { Random } from "../math/random.ts";
import { sum } from "../math/sum.ts";

/** Fewer give no variance. */
const LEAST_PER_STRATUM = 2;
const MOST_STRATA = 1000;

/**
 * Shares `size` more rows among strata of these sizes, which `have` some already: so that they end up in proportion,
 * or equal as far as each has rows.
 */
export function allocate(sizes: readonly number[], size: number, equal = false, have?: readonly number[]): number[] {
  const before = have ?? sizes.map(() => 0);
  const totals = sizes.map((rows, at) => Math.max(before[at], Math.min(rows, LEAST_PER_STRATUM)));
  const least = sum(totals) - sum(before);
  const advice = (option: OptionWording) =>
    `Stratify by something coarser, or keep the commonest values with ${option("top")}.`;
  if (sizes.length > MOST_STRATA) {
    throw new InputError((option) => `There are over ${MOST_STRATA} strata. ${advice(option)}`, {
      code: "over_limit",
      option: "stratify",
    });
  }
  if (least > size) {
    const name = have ? "add" : "size";
    throw new InputError(
      (option) =>
        `${option(name, size)} is too small to have ${LEAST_PER_STRATUM} rows from every stratum, of ${sizes.length}: that takes ${least}. ${advice(option)}`,
      { option: name },
    );
  }
  // Webster's method: each next row goes to the stratum that is furthest short of its share.
  const claim = (at: number) => (totals[at] < sizes[at] ? (equal ? 1 : sizes[at]) / (totals[at] + 0.5) : 0);
  for (let left = Math.min(size + sum(before), sum(sizes)) - sum(totals); left > 0; left--) {
    let neediest = 0;
    for (let at = 1; at < sizes.length; at++) if (claim(at) > claim(neediest)) neediest = at;
    totals[neediest]++;
  }
  return totals.map((total, at) => total - before[at]);
}

/** `count` different positions below `size`, each set as likely as any other (Floyd's method). */
export function drawPositions(size: number, count: number, random: Random): Set<number> {
  const positions = new Set<number>();
  for (let limit = size - count; limit < size; limit++) {
    const position = random.below(limit + 1);
    positions.add(positions.has(position) ? limit : position);
  }
  return positions;
}
