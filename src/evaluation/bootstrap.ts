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
 * Percentile intervals for each figure of `statistic`, by a cluster bootstrap: copies of a text are drawn together.
 * Drawing with replacement is one multinomial draw over the distinct clusters, so the cost does not grow with the rows.
 */
export function bootstrap<Name extends string>(
  outcomes: Outcomes,
  statistic: (resample: Outcomes) => Record<Name, number>,
  seed: number,
): Record<Name, Interval> {
  const { kinds, clusters } = outcomes;
  const random = new Random(seed);
  const total = clusterCount(outcomes);
  const affordable = Math.floor(RESAMPLES.drawBudget / clusters.length);
  const length = Math.max(RESAMPLES.fewest, Math.min(RESAMPLES.most, affordable));
  const figures = Array.from({ length }, () => {
    let [toDraw, toPass] = [total, total];
    const counts = new Float64Array(kinds.length);
    for (const { members, count } of clusters) {
      const times = binomial(random, toDraw, count / toPass);
      toDraw -= times;
      toPass -= count;
      for (const [kind, rows] of members) counts[kind] += times * rows;
    }
    return statistic({ ...outcomes, counts });
  });
  const whole = statistic(outcomes);
  const tail = Math.round(0.025 * (length - 1));
  const intervals = (Object.keys(figures[0]) as Name[]).map((name) => {
    const sorted = Float64Array.from(figures, (figure) => figure[name]).sort();
    // A resample lacks some rare classes altogether, which can shift every macro figure to one side of the real one.
    return [name, { low: Math.min(sorted[tail], whole[name]), high: Math.max(sorted[length - 1 - tail], whole[name]) }];
  });
  return Object.fromEntries(intervals);
}

export const clusterCount = ({ clusters }: Outcomes) => clusters.reduce((sum, { count }) => sum + count, 0);
