import type { Moves, Swarm } from "../swarm.ts";

/** The control: independent uniform points, after the start point if there is one. */
export function* randomSearch(swarm: Swarm): Moves<never> {
  yield* swarm.populate(1);
  for (;;) yield swarm.anywhere();
}
