// Which rows of each stratum go into a sample.
import { InputError } from "../base/errors.ts";
import type { Random } from "../math/random.ts";
import { sum } from "../math/sum.ts";

/** Fewer give no variance. */
const LEAST_PER_STRATUM = 2;
const MOST_STRATA = 1000;

/** Shares `size` rows among strata of these sizes: in proportion, or equally as far as each has rows. */
export function allocate(sizes: readonly number[], size: number, equal = false): number[] {
  const takes = sizes.map((rows) => Math.min(rows, LEAST_PER_STRATUM));
  const advice = "Stratify by something coarser, or keep the commonest values with --top.";
  if (sizes.length > MOST_STRATA) throw new InputError(`There are over ${MOST_STRATA} strata. ${advice}`);
  if (sum(takes) > size) {
    throw new InputError(
      `A sample of ${size} is too small to take ${LEAST_PER_STRATUM} rows from every stratum, of ${sizes.length}. ${advice} Or raise -n.`,
    );
  }
  // Webster's method: each next row goes to the stratum that is furthest short of its share.
  const claim = (at: number) => (takes[at] < sizes[at] ? (equal ? 1 : sizes[at]) / (takes[at] + 0.5) : 0);
  for (let left = Math.min(size, sum(sizes)) - sum(takes); left > 0; left--) {
    let neediest = 0;
    for (let at = 1; at < sizes.length; at++) if (claim(at) > claim(neediest)) neediest = at;
    takes[neediest]++;
  }
  return takes;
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
