// Test functions with the optimum moved off the origin, which several swarms would otherwise find by drifting there.
import { Random } from "../src/math/random.ts";

const DIMENSIONS = 20;

export const BOUNDS = Array.from({ length: DIMENSIONS }, () => [-5, 5] as const);

type Term = (x: number, next: number | undefined) => number;

const TERMS: Record<string, Term> = {
  sphere: (x) => x * x,
  rastrigin: (x) => x * x + 10 - 10 * Math.cos(2 * Math.PI * x),
  rosenbrock: (x, next) => (next === undefined ? 0 : 100 * (next + 1 - (x + 1) ** 2) ** 2 + x * x),
};

export const FUNCTION_NAMES = Object.keys(TERMS);

/** Where the optimum lies for this seed: within 3 of the origin on each axis. */
export function shiftFor(seed: number): number[] {
  const random = new Random(1000 + seed);
  return BOUNDS.map(() => random.uniform(-3, 3));
}

/** The named function, with its least value of 0 at `shift`. */
export function shifted(name: string, shift: number[]): (vector: number[]) => number {
  const term = TERMS[name];
  return (vector) => {
    let sum = 0;
    for (let at = 0; at < DIMENSIONS; at++) {
      sum += term(vector[at] - shift[at], at + 1 < DIMENSIONS ? vector[at + 1] - shift[at + 1] : undefined);
    }
    return sum;
  };
}
