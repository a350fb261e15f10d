import { median } from "simple-statistics";

/** The median of fewer says little. */
const FEWEST_TO_JUDGE_BY = 4;

/** The loss that a trial had reached at each of its stages, such as `epoch 3`. */
export type Stages = Record<string, number>;

/** Whether a trial is behind half of the earlier ones that reached the same stage. */
export function isHopeless(earlier: readonly Stages[], stage: string, loss: number): boolean {
  const losses = earlier.flatMap((stages) => stages[stage] ?? []);
  return losses.length >= FEWEST_TO_JUDGE_BY && loss > median(losses);
}
