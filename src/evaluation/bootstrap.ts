import { binomial } from "../math/binomial.ts";
import { Random } from "../math/random.ts";
import type { Outcomes } from "./outcomes.ts";

/** A 95% interval. */
export interface Interval {
  low: number;
  high: number;
}

const RESAMPLES = { most: 1000, fewest: 200, drawBudget: 200_000 };

/**
 * Percentile intervals for each figure of `statistic`. Drawing rows with replacement is one multinomial draw over
 * the distinct outcomes, so the cost does not grow with the number of rows.
 */
export function bootstrap<Name extends string>(
  { kinds, counts }: Outcomes,
  statistic: (resample: Outcomes) => Record<Name, number>,
  seed: number,
): Record<Name, Interval> {
  const random = new Random(seed);
  const rows = counts.reduce((sum, count) => sum + count, 0);
  const affordable = Math.floor(RESAMPLES.drawBudget / kinds.length);
  const length = Math.max(RESAMPLES.fewest, Math.min(RESAMPLES.most, affordable));
  const figures = Array.from({ length }, () => {
    let [toDraw, toPass] = [rows, rows];
    const drawn = counts.map((count) => {
      const times = binomial(random, toDraw, count / toPass);
      toDraw -= times;
      toPass -= count;
      return times;
    });
    return statistic({ kinds, counts: drawn });
  });
  const tail = Math.round(0.025 * (length - 1));
  const intervals = (Object.keys(figures[0]) as Name[]).map((name) => {
    const sorted = Float64Array.from(figures, (figure) => figure[name]).sort();
    return [name, { low: sorted[tail], high: sorted[length - 1 - tail] }];
  });
  return Object.fromEntries(intervals);
}
