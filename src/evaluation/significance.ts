import { bootstrap, type Interval } from "./bootstrap.ts";
import { scoreOutcomes } from "./label-scores.ts";
import { countOutcomes, type Guesses, isRight, type Outcomes, type Truth } from "./outcomes.ts";

/** One model's score less another's on the same rows. */
export interface Difference {
  /** Each with its paired 95% bootstrap interval. */
  accuracy: Interval & { difference: number };
  macroF1: Interval & { difference: number };
  /** For accuracy: McNemar's exact test, corrected by Holm's method for the number of models compared. */
  pValue: number;
  /** Whether `pValue` is under 0.05. */
  significant: boolean;
}

/** Two-sided, from the numbers of rows that only one of the two models got right. */
export function mcNemar(onlyFirst: number, onlySecond: number): number {
  const trials = onlyFirst + onlySecond;
  let [logMass, tail] = [-trials * Math.LN2, 0];
  for (let successes = 0; successes <= Math.min(onlyFirst, onlySecond); successes++) {
    tail += Math.exp(logMass);
    logMass += Math.log((trials - successes) / (successes + 1));
  }
  return Math.min(1, 2 * tail);
}

export function holm(pValues: readonly number[]): number[] {
  const rising = [...pValues.keys()].sort((a, b) => pValues[a] - pValues[b]);
  const corrected = [...pValues];
  let floor = 0;
  rising.forEach((test, rank) => {
    floor = Math.max(floor, Math.min(1, pValues[test] * (pValues.length - rank)));
    corrected[test] = floor;
  });
  return corrected;
}

/** A group of copies counts once, for the model that got more of it right. */
function pValueOf({ kinds, clusters }: Outcomes): number {
  const leads = kinds.map(
    ({ truth, guesses }) => Number(isRight(truth, guesses[0])) - Number(isRight(truth, guesses[1])),
  );
  const wins = [0, 0];
  for (const { members, count } of clusters) {
    const lead = members.reduce((sum, [kind, rows]) => sum + rows * leads[kind], 0);
    if (lead !== 0) wins[Number(lead < 0)] += count;
  }
  return mcNemar(wins[0], wins[1]);
}

/** How each of `others` differs from `reference`. Below 0 means that the other model is worse. */
export function differencesFrom(truth: Truth, reference: Guesses, others: readonly Guesses[], seed = 0): Difference[] {
  const gaps = (outcomes: Outcomes) => {
    const [base, other] = [0, 1].map((model) => scoreOutcomes(outcomes, truth.classes.length, model));
    return { accuracy: other.accuracy - base.accuracy, macroF1: other.macro.f1 - base.macro.f1 };
  };
  const pairs = others.map((other) => countOutcomes(truth, [reference, other]));
  return holm(pairs.map(pValueOf)).map((pValue, at) => {
    const [gap, intervals] = [gaps(pairs[at]), bootstrap(pairs[at], gaps, seed)];
    return {
      accuracy: { difference: gap.accuracy, ...intervals.accuracy },
      macroF1: { difference: gap.macroF1, ...intervals.macroF1 },
      pValue,
      significant: pValue < 0.05,
    };
  });
}
