import type { Random } from "./random.ts";

const NORMAL_FROM_MEAN = 30;

/** The successes in `trials` tries: exact by inversion for a small mean, and from the normal curve for a large one. */
export function binomial(random: Random, trials: number, chance: number): number {
  if (chance > 0.5) return trials - binomial(random, trials, 1 - chance);
  const mean = trials * chance;
  if (mean >= NORMAL_FROM_MEAN) {
    return Math.max(0, Math.min(trials, Math.round(mean + Math.sqrt(mean * (1 - chance)) * random.normal())));
  }
  let mass = (1 - chance) ** trials;
  let successes = 0;
  for (let rest = random.uniform() - mass; rest > 0 && successes < trials; rest -= mass) {
    mass *= ((trials - successes) / (successes + 1)) * (chance / (1 - chance));
    successes++;
  }
  return successes;
}
