import { InputError } from "../base/errors.ts";
import { Random } from "../math/random.ts";
import { findOptimizer } from "./optimizers.ts";
import { type Moves, type Position, Swarm } from "./swarm.ts";

const SMALLEST_SWARM = 4;
const DEFAULT_SWARM = { fewest: 5, most: 25 };

/** At least one budget is needed. With both, the search ends at whichever is spent first. */
export interface SearchOptions {
  /** One of `OPTIMIZER_NAMES`. */
  optimizer: string;
  evaluations?: number;
  seconds?: number;
  /** The number of agents. By default the square root of `evaluations`, from 5 to 25. */
  population?: number;
  seed?: number;
}

/** The best loss fell to `loss` at this evaluation, counted from 1. */
export interface Improvement {
  evaluation: number;
  loss: number;
}

export interface SearchResult<Point> {
  best: Point;
  loss: number;
  evaluations: number;
  history: Improvement[];
}

/**
 * One optimizer working through one budget, a position at a time. It reads no clock, so the same losses and times
 * always lead to the same positions.
 */
export class Run {
  evaluations = 0;
  private readonly history: Improvement[] = [];
  private readonly swarm: Swarm;
  private readonly moves: Moves<never>;
  private readonly budget: { evaluations: number; seconds: number };
  private pending: number[];

  /** `start` is in shares of each coordinate's range, as are the positions handed out. */
  constructor(dimensions: number, start: Position | undefined, options: SearchOptions) {
    if (dimensions === 0) throw new InputError("There is nothing to search: give at least one range or choice.");
    const { evaluations = Number.POSITIVE_INFINITY, seconds = Number.POSITIVE_INFINITY, seed = 1 } = options;
    if (!(evaluations >= 1 && seconds > 0 && Number.isFinite(Math.min(evaluations, seconds)))) {
      throw new InputError("A search needs a budget: at least 1 evaluation, or a number of seconds above 0.");
    }
    const usual = Math.round(Math.sqrt(options.evaluations ?? 0));
    const { population = Math.min(DEFAULT_SWARM.most, Math.max(DEFAULT_SWARM.fewest, usual)) } = options;
    if (!Number.isInteger(population) || population < SMALLEST_SWARM) {
      throw new InputError(`The population must be a whole number of at least ${SMALLEST_SWARM}, not ${population}.`);
    }
    const lower = Array.from({ length: dimensions }, (_, at) => -2 * (start?.[at] ?? 0.5));
    this.budget = { evaluations: Math.floor(evaluations), seconds };
    this.swarm = new Swarm(population, lower, new Random(seed), start !== undefined);
    this.moves = findOptimizer(options.optimizer).moves(this.swarm);
    this.pending = this.clamp(this.moves.next().value);
  }

  get finished(): boolean {
    return this.swarm.progress >= 1;
  }

  /** The position to evaluate next, each coordinate turned into a value by `decode`. */
  ask<Value>(decode: Decode<Value>): Value[] {
    return this.decoded(this.pending, decode);
  }

  /** Takes the loss of the position asked for, and the seconds that the whole search has used. */
  tell(loss: number, seconds: number): void {
    this.evaluations++;
    this.swarm.progress = Math.max(this.evaluations / this.budget.evaluations, seconds / this.budget.seconds);
    this.answer(loss);
  }

  /** Takes a loss that was already known, and so cost nothing. NaN counts as the worst loss. */
  answer(loss: number): void {
    const agent = { position: this.pending, loss: Number.isNaN(loss) ? Number.POSITIVE_INFINITY : loss };
    if (agent.loss < this.swarm.best.loss || this.history.length === 0) {
      this.swarm.best = agent;
      this.history.push({ evaluation: this.evaluations, loss: agent.loss });
    }
    if (!this.finished) this.pending = this.clamp(this.moves.next(agent).value);
  }

  result<Value>(decode: Decode<Value>): SearchResult<Value[]> {
    const { position, loss } = this.swarm.best;
    return { best: this.decoded(position, decode), loss, evaluations: this.evaluations, history: this.history };
  }

  private decoded<Value>(position: Position, decode: Decode<Value>): Value[] {
    const { lower } = this.swarm;
    return position.map((x, at) => decode((x - lower[at]) / 2, at));
  }

  private clamp(position: number[]): number[] {
    const { lower } = this.swarm;
    for (let at = 0; at < lower.length; at++) {
      if (position[at] < lower[at]) position[at] = lower[at];
      else if (position[at] > lower[at] + 2) position[at] = lower[at] + 2;
    }
    return position;
  }
}

/** From a share of coordinate `at`'s range, 0 to 1, to its value. */
type Decode<Value> = (share: number, at: number) => Value;
