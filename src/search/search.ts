import { InputError } from "../base/errors.ts";
import { Run, type SearchOptions, type SearchResult } from "./run.ts";
import { checkSpace, type PointIn, type Space, shareOf, valueAt } from "./space.ts";

/** A swarm that proposes this many known points in a row has converged, or has tried everything. */
const MOST_REPEATS = 2000;

export interface Trial<Point> {
  point: Point;
  /** Infinity for a trial that gave no loss. JSON stores that as null, which `replay` reads back. */
  loss: number;
  /** How long the objective took. */
  seconds: number;
}

export interface SettingsSearchOptions<Point> extends SearchOptions {
  /** Tried first. A value that is missing or outside the space becomes the nearest end, or else the middle. */
  start?: Partial<Point>;
  /** The trials of an interrupted search with the same space and options. They are not evaluated again. */
  replay?: readonly Trial<Point>[];
  /** Awaited after each new trial, so that it can be saved before the next begins. */
  onTrial?(trial: Trial<Point>): void | Promise<void>;
}

/**
 * Finds the settings that make a slow `objective` smallest. Trials run one at a time, and no point is tried twice.
 *
 * @example
 * const { best } = await search(
 *   ({ rate, cell }) => validationError(rate, cell),
 *   { rate: { type: "log", min: 1e-4, max: 0.1 }, cell: { type: "categorical", values: ["lstm", "gru"] } },
 *   { optimizer: "hho", evaluations: 30 },
 * );
 */
export async function search<const S extends Space>(
  objective: (point: PointIn<S>) => number | Promise<number>,
  space: S,
  options: SettingsSearchOptions<PointIn<S>>,
): Promise<SearchResult<PointIn<S>> & { trials: Trial<PointIn<S>>[] }> {
  checkSpace(space);
  const { start, replay = [] } = options;
  const names = Object.keys(space);
  const decode = (share: number, at: number) => valueAt(space[names[at]], share);
  const named = (values: unknown[]) => Object.fromEntries(names.map((name, at) => [name, values[at]])) as PointIn<S>;
  const keyOf = (point: PointIn<S>) => JSON.stringify(names.map((name) => point[name]));

  const run = new Run(names.length, start && names.map((name) => shareOf(space[name], start[name])), options);
  const trials: Trial<PointIn<S>>[] = [];
  const losses = new Map<string, number>();
  for (let repeats = 0, spent = 0; !run.finished && repeats < MOST_REPEATS; ) {
    const point = named(run.ask(decode));
    const known = losses.get(keyOf(point));
    if (known !== undefined) {
      run.answer(known);
      repeats++;
      continue;
    }
    const recorded = replay.at(trials.length);
    if (recorded && keyOf(recorded.point) !== keyOf(point)) {
      throw new InputError(
        `Recorded trial ${trials.length + 1} is from another search. Resume with the same settings to search, optimizer, budget, population and seed, or start afresh.`,
      );
    }
    const { loss, seconds } = recorded ?? (await timed(() => objective(point)));
    const trial = { point, loss: loss === null || Number.isNaN(loss) ? Number.POSITIVE_INFINITY : loss, seconds };
    if (!recorded) await options.onTrial?.(trial);
    trials.push(trial);
    losses.set(keyOf(point), trial.loss);
    repeats = 0;
    spent += seconds;
    run.tell(trial.loss, spent);
  }
  const result = run.result(decode);
  return { ...result, best: named(result.best), trials };
}

async function timed(evaluate: () => number | Promise<number>) {
  const began = performance.now();
  const loss = await evaluate();
  return { loss, seconds: (performance.now() - began) / 1000 };
}
