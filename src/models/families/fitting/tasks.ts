// Parts of a fit that are large enough to be worth sending to another machine.
import type { RunOptions } from "../../options.ts";

/** All three types are plain data. A result depends only on `shared` and the task's own input. */
export interface ClusterJob<Shared = never, Input = never, Result = unknown> {
  /** How an executor finds it. */
  name: string;
  open(shared: Shared, options: RunOptions): Promise<(input: Input) => Promise<Result>>;
}

/** Gives the results in the order of `inputs`. */
export type TaskRunner = <Shared, Input, Result>(
  job: ClusterJob<Shared, Input, Result>,
  shared: Shared,
  inputs: readonly Input[],
) => Promise<Result[]>;

export function runningHere(options: RunOptions): TaskRunner {
  return async (job, shared, inputs) => {
    const perform = await job.open(shared, options);
    const results = [];
    for (const input of inputs) results.push(await perform(input));
    return results;
  };
}
