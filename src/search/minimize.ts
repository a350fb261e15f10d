import { InputError } from "../base/errors.ts";
import { Run, type SearchOptions, type SearchResult } from "./run.ts";

export interface MinimizeOptions extends SearchOptions {
  /** Evaluated first, so that the result is never worse than it. */
  start?: ArrayLike<number>;
}

/**
 * Finds the vector within `bounds` that makes a cheap, synchronous `objective` smallest.
 *
 * @example
 * const bowl = ([x, y]: number[]) => (x - 1) ** 2 + (y + 2) ** 2;
 * minimize(bowl, [[-5, 5], [-5, 5]], { optimizer: "mpa", evaluations: 2000 }).best; // about [1, -2]
 */
export function minimize(
  objective: (vector: number[]) => number,
  bounds: readonly (readonly [min: number, max: number])[],
  options: MinimizeOptions,
): SearchResult<number[]> {
  const { start } = options;
  if (start && start.length !== bounds.length) {
    throw new InputError(`The start point has ${start.length} values, but there are ${bounds.length} bounds.`);
  }
  for (const [at, [min, max]] of bounds.entries()) {
    if (!(min < max && Number.isFinite(max - min))) {
      throw new InputError(`Bound ${at + 1} is [${min}, ${max}]. Give two finite numbers, the smaller first.`);
    }
    if (start && !(start[at] >= min && start[at] <= max)) {
      throw new InputError(`Value ${at + 1} of the start point is ${start[at]}, outside its bounds [${min}, ${max}].`);
    }
  }
  const mins = Float64Array.from(bounds, ([min]) => min);
  const maxes = Float64Array.from(bounds, ([, max]) => max);
  const decode = (share: number, at: number) => Math.min(maxes[at], mins[at] + share * (maxes[at] - mins[at]));
  const run = new Run(bounds.length, start && bounds.map(([min, max], at) => (start[at] - min) / (max - min)), options);
  const began = performance.now();
  while (!run.finished) {
    const loss = objective(run.ask(decode));
    run.tell(loss, options.seconds ? (performance.now() - began) / 1000 : 0);
  }
  return run.result(decode);
}
