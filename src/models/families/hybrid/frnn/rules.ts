import { argmax, softmaxRows } from "../../../../math/probability.ts";
import type { FrnnState } from "./family.ts";
import { LEAST_WIDTH } from "./network.ts";
import { inputNames } from "./stacking.ts";

/** From low to high. Each covers one standard deviation, and the two at the ends all beyond. */
const LEVELS = ["very low", "low", "medium", "high", "very high"];
const PRINTED_CONDITIONS = 4;

/** A Gaussian fuzzy set on one input, in that input's own units. */
export interface FuzzyCondition {
  input: string;
  level: string;
  centre: number;
  width: number;
  /** Added to the input, times the membership at the step before. */
  feedback: number;
}

export interface FuzzyRule {
  /** One per input. Those that most set the rule apart from an average text come first. */
  conditions: FuzzyCondition[];
  label: string;
  /** Of that label, for a text that fires this rule alone. */
  probability: number;
}

export function rulesOf({ network, baseModels }: FrnnState, classes: readonly string[]): FuzzyRule[] {
  const { rules, moments, weights } = network;
  const names = inputNames(classes, baseModels);
  const conclusions = softmaxRows(weights.consequents.slice(), classes.length);
  return Array.from({ length: rules }, (_, rule) => {
    const ranked = names.map((input, column) => {
      const at = rule * names.length + column;
      const [centre, width] = [weights.centres[at], LEAST_WIDTH + Math.exp(weights.spreads[at])];
      const deviation = moments.deviations[column];
      const condition = {
        input,
        level: LEVELS[Math.min(Math.max(Math.round(centre) + (LEVELS.length >> 1), 0), LEVELS.length - 1)],
        centre: moments.means[column] + centre * deviation,
        width: width * deviation,
        feedback: weights.feedback[at] * deviation,
      };
      // The mean of the squared gap over all texts.
      return { condition, strictness: (1 + centre ** 2) / width ** 2 };
    });
    const label = argmax(conclusions, rule * classes.length, classes.length);
    return {
      conditions: ranked.sort((a, b) => b.strictness - a.strictness).map(({ condition }) => condition),
      label: classes[label],
      probability: conclusions[rule * classes.length + label],
    };
  });
}

/** A rule's strictest conditions and its conclusion, on one line. */
export function ruleText({ conditions, label, probability }: FuzzyRule): string {
  const clauses = conditions
    .slice(0, PRINTED_CONDITIONS)
    .map(({ input, level, centre, width }) => `${input} is ${level} (${centre.toFixed(2)} ± ${width.toFixed(2)})`);
  return `IF ${clauses.join(" AND ")} THEN ${label} (${Math.round(100 * probability)}%)`;
}
