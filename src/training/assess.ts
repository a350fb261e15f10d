// Fits on each split's training rows and answers its test rows. `train` and `compare` both measure this way.
import type { Split } from "../evaluation/splits.ts";
import type { ModelInfo } from "../models/contract.ts";
import type { Dataset } from "../models/families/dataset.ts";
import type { RecipeFitOptions } from "../recipes/fit.ts";
import { forPart } from "./checkpoints.ts";
import type { Judged, JudgeOptions, Task, TaskModel } from "./task.ts";

/** A way from training rows to a model. */
export type Learner = (data: Dataset, options: RecipeFitOptions) => Promise<TaskModel>;

export interface Assessment {
  /** The test rows of all splits, one split after another. */
  tested: Dataset;
  /** One per learner. `fitSeconds` is the mean over the splits. */
  results: (Judged & { fitSeconds: number })[];
}

/** Within a split the learners share one dataset, and so the features that their recipes have in common. */
export async function assess(
  task: Task,
  learners: readonly Learner[],
  data: Dataset,
  splits: readonly Split[],
  options: RecipeFitOptions & JudgeOptions,
): Promise<Assessment> {
  const runs = learners.map(() => ({ info: {} as ModelInfo, parts: [] as unknown[], seconds: 0 }));
  for (const [fold, split] of splits.entries()) {
    const { train, test } = data.divide(split);
    for (const [at, learn] of learners.entries()) {
      const began = performance.now();
      const { info, answer } = await learn(train, forPart(options, `${fold}-${at}`));
      runs[at].seconds += (performance.now() - began) / 1000;
      runs[at].info = info;
      runs[at].parts.push(await answer(test));
    }
  }
  const tested = data.subset(Int32Array.from(splits.flatMap(({ test }) => [...test])));
  const results = runs.map(({ info, parts, seconds }) => ({
    ...task.judge(tested, info, parts, options),
    fitSeconds: seconds / splits.length,
  }));
  return { tested, results };
}
