// Median loss and speed of each optimizer on shifted functions, beside mealpy's where it has the same one.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { median } from "simple-statistics";
import { pythonWith } from "../../scripts/python.ts";
import { packageFile } from "../../src/base/package.ts";
import { minimize } from "../../src/search/minimize.ts";
import { findOptimizer, OPTIMIZER_NAMES } from "../../src/search/optimizers.ts";
import type { Bench } from "../harness.ts";
import { BOUNDS, FUNCTION_NAMES, shifted, shiftFor } from "../shifted-functions.ts";

const BUDGET = { population: 25, evaluations: 2500 };
const SHIFTS = Array.from({ length: 15 }, (_, seed) => shiftFor(seed));
/** mealpy 3.0.3 has none of the others. */
const IN_MEALPY = ["mpa", "hho", "smo"];

interface Outcome {
  losses: Record<string, number[]>;
  evaluations: number;
  seconds: number;
}

function ours(optimizer: string): Outcome {
  const started = performance.now();
  const losses = FUNCTION_NAMES.map((name) => [
    name,
    SHIFTS.map((shift, seed) => minimize(shifted(name, shift), BOUNDS, { optimizer, seed, ...BUDGET }).loss),
  ]);
  const seconds = (performance.now() - started) / 1000;
  const evaluations = FUNCTION_NAMES.length * SHIFTS.length * BUDGET.evaluations;
  return { losses: Object.fromEntries(losses), evaluations, seconds };
}

export function run(bench: Bench): void {
  const python = pythonWith("pip");
  // mealpy pins an old numpy, so it gets a folder of its own.
  const packages = join(bench.scratch, "mealpy");
  if (!existsSync(packages))
    execFileSync(python, ["-m", "pip", "install", "-q", "--target", packages, "mealpy==3.0.3"]);
  const mealpy = (optimizer: string): Outcome => {
    const job = JSON.stringify({ optimizer, shifts: SHIFTS, ...BUDGET });
    const env = { ...process.env, PYTHONPATH: packages };
    return JSON.parse(execFileSync(python, [packageFile("bench/peers/mealpy_search.py"), job], { env }).toString());
  };

  const speed = ({ evaluations, seconds }: Outcome) => evaluations / seconds;
  const record = (optimizer: string, outcome: Outcome, ratio: string | number) => {
    const losses = Object.fromEntries(FUNCTION_NAMES.map((name) => [name, median(outcome.losses[name])]));
    bench.record({ optimizer, ...losses, "evaluations/s": speed(outcome), "times mealpy": ratio });
  };
  for (const optimizer of OPTIMIZER_NAMES) {
    const { title } = findOptimizer(optimizer);
    const own = ours(optimizer);
    const peer = IN_MEALPY.includes(optimizer) && mealpy(optimizer);
    record(title, own, peer ? speed(own) / speed(peer) : "");
    if (peer) record(`${title}, mealpy`, peer, 1);
  }
}
