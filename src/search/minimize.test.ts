import fc from "fast-check";
import { median } from "simple-statistics";
import { describe, expect, test } from "vitest";
import { BOUNDS, FUNCTION_NAMES, shifted, shiftFor } from "../../bench/shifted-functions.ts";
import { minimize } from "./minimize.ts";
import { findOptimizer, OPTIMIZER_NAMES } from "./optimizers.ts";

const SEEDS = Array.from({ length: 15 }, (_, seed) => seed);
const sphere = shifted("sphere", shiftFor(0));

describe.each(FUNCTION_NAMES)("on the shifted %s function", (name) => {
  const losses = (optimizer) =>
    SEEDS.map((seed) => minimize(shifted(name, shiftFor(seed)), BOUNDS, { optimizer, evaluations: 2500, seed }).loss);
  const control = losses("random");

  test.each(OPTIMIZER_NAMES.filter((optimizer) => optimizer !== "random"))("%s beats random search", (optimizer) => {
    const own = losses(optimizer);
    expect(median(own)).toBeLessThan(median(control));
    // A sign test: 12 wins of 15 happen by chance under 2% of the time.
    expect(own.filter((loss, seed) => loss < control[seed]).length).toBeGreaterThanOrEqual(12);
  });
});

describe.each(OPTIMIZER_NAMES)("%s", (optimizer) => {
  test("spends exactly its budget inside the bounds, and reports the best it saw", () => {
    const bound = fc.tuple(fc.integer({ min: -50, max: 50 }), fc.integer({ min: 1, max: 90 }));
    const sizes = [fc.integer({ min: 1, max: 400 }), fc.integer({ min: 4, max: 30 })];
    const property = fc.property(fc.array(bound, { minLength: 1, maxLength: 4 }), ...sizes, (spans, budget, size) => {
      const bounds = spans.map(([min, span]) => [min / 7, (min + span) / 7]);
      const seen = [];
      const loss = (vector) => vector.reduce((sum, x) => sum + Math.sin(3 * x), 0);
      const record = (vector) => seen.push(vector) && loss(vector);
      const result = minimize(record, bounds, { optimizer, evaluations: budget, population: size });
      expect(seen).toHaveLength(budget);
      expect(seen.every((vector) => vector.every((x, at) => x >= bounds[at][0] && x <= bounds[at][1]))).toBe(true);
      expect(result.loss).toBe(Math.min(...seen.map(loss)));
      expect(loss(result.best)).toBe(result.loss);
      for (const step of result.history) expect(loss(seen[step.evaluation - 1])).toBe(step.loss);
    });
    fc.assert(property, { seed: 1, numRuns: 15 });
  });

  test("repeats for a seed and differs between seeds", () => {
    const run = (seed) => minimize(sphere, BOUNDS, { optimizer, evaluations: 200, seed });
    expect(run(3)).toEqual(run(3));
    expect(run(3).best).not.toEqual(run(4).best);
  });

  test("never ends worse than its start point", () => {
    const result = minimize(sphere, BOUNDS, { optimizer, evaluations: 100, start: shiftFor(0) });
    expect(result.loss).toBeLessThan(1e-25);
    expect(result.history[0].evaluation).toBe(1);
  });

  test("survives losses that are NaN or flat", () => {
    const holed = (vector) => (vector[0] > 0 ? Number.NaN : 1);
    expect(minimize(holed, BOUNDS, { optimizer, evaluations: 1000, population: 10 }).loss).toBe(1);
    const result = minimize(() => Number.NaN, BOUNDS, { optimizer, evaluations: 300, population: 5 });
    expect(result.best.every(Number.isFinite)).toBe(true);
  });
});

test("a budget of time ends the search", () => {
  expect(minimize(sphere, BOUNDS, { optimizer: "mpa", seconds: 0.02 }).evaluations).toBeGreaterThan(0);
});

test("optimizers are found by title too", () => {
  expect(["Harris Hawks", "harris-hawks", "HHO"].map((name) => findOptimizer(name).name)).toEqual([
    "hho",
    "hho",
    "hho",
  ]);
});

test.each([
  [BOUNDS, { optimizer: "bees", evaluations: 9 }, /no optimizer "bees".*mpa/],
  [BOUNDS, { optimizer: "mpa" }, /needs a budget/],
  [BOUNDS, { optimizer: "mpa", evaluations: 9, population: 2 }, /at least 4/],
  [[], { optimizer: "mpa", evaluations: 9 }, /nothing to search/],
  [[[2, 1]], { optimizer: "mpa", evaluations: 9 }, /smaller first/],
  [[[0, 1]], { optimizer: "mpa", evaluations: 9, start: [2] }, /outside its bounds/],
])("wrong usage is refused (%#)", (bounds, options, message) => {
  expect(() => minimize(sphere, bounds, options)).toThrow(message);
});
