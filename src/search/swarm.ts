// What every optimizer is written against. Budgets, clocks and settings belong to run.ts and its callers.
import type { Random } from "../math/random.ts";

export type Position = readonly number[];

/** A position with its loss. Never changed: a move makes a new agent. */
export interface Agent {
  readonly position: Position;
  readonly loss: number;
}

/** Yields a position to try, and gets it back clamped to the bounds and evaluated. */
export type Moves<Result> = Generator<number[], Result, Agent>;

/** Runs until its caller stops asking. */
export type Optimizer = (swarm: Swarm) => Moves<never>;

/** Mantegna's scale for Lévy steps with exponent 1.5. */
const LEVY_SCALE = 0.6966;

/**
 * The box being searched, and the state of the search. Each side of the box is 2 long and the origin is the start
 * point (or the centre), so that moves which drift to the origin drift towards a sensible value.
 */
export class Swarm {
  best: Agent;
  /** The share of the budget spent, from 0 to 1. */
  progress = 0;

  constructor(
    readonly size: number,
    readonly lower: Position,
    readonly random: Random,
    private readonly startsAtOrigin: boolean,
  ) {
    this.best = { position: lower.map(() => 0), loss: Number.POSITIVE_INFINITY };
  }

  *populate(count = this.size): Moves<Agent[]> {
    const agents = this.startsAtOrigin ? [yield this.lower.map(() => 0)] : [];
    while (agents.length < count) agents.push(yield this.anywhere());
    return agents;
  }

  /** A uniform point in the box. */
  anywhere(): number[] {
    return this.lower.map((low) => this.random.uniform(low, low + 2));
  }

  chance(probability: number): boolean {
    return this.random.uniform() < probability;
  }

  /** Uniform in [-1, 1). */
  signed(): number {
    return this.random.uniform(-1, 1);
  }

  /** A ratio of two normal draws, the second to the power 2/3. The polar method makes both for one logarithm. */
  levy(): number {
    for (;;) {
      const u = this.signed();
      const v = this.signed();
      const radius = u * u + v * v;
      if (radius >= 1 || v === 0) continue;
      const scale = Math.sqrt((-2 * Math.log(radius)) / radius);
      return (LEVY_SCALE * u * scale) / Math.cbrt(v * v * scale * scale);
    }
  }

  /** A whole number below `count` that is not `except`. */
  otherThan(except: number, count: number): number {
    return (except + 1 + this.random.below(count - 1)) % count;
  }
}

/** Ties go to `held`. */
export function better(held: Agent, tried: Agent): Agent {
  return tried.loss < held.loss ? tried : held;
}

export function fittest(agents: readonly Agent[]): Agent {
  return agents.reduce(better);
}
