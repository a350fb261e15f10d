import type { Agreement } from "../findings/estimate-format.ts";
import { sum } from "../math/sum.ts";

type Answers = readonly (string | undefined)[];

function tallyOf(answers: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const answer of answers) counts.set(answer, (counts.get(answer) ?? 0) + 1);
  return counts;
}

/** The share of the pairs among these answers that match. */
function matchingPairs(answers: readonly string[]): number {
  return (
    sum([...tallyOf(answers).values()].map((count) => count * (count - 1))) / (answers.length * (answers.length - 1))
  );
}

const beyondChance = (observed: number, chance: number) =>
  chance < 1 ? (observed - chance) / (1 - chance) : undefined;

/** `rows` hold one answer per coder. Gives nothing when no row has two. */
export function measureAgreement(coders: string[], rows: Answers[]): Agreement | undefined {
  const shared = rows
    .map((answers) => answers.filter((answer) => answer !== undefined))
    .filter(({ length }) => length > 1);
  if (shared.length === 0) return undefined;
  const observed = sum(shared.map((answers) => answers.length * matchingPairs(answers))) / shared.flat().length;
  const pairs = coders.flatMap((name, first) =>
    coders.slice(first + 1).map((other, offset) => ({
      coders: [name, other] as [string, string],
      ...cohensKappa(rows.map((answers) => [answers[first], answers[first + 1 + offset]])),
    })),
  );
  return {
    coders,
    rows: shared.length,
    observed,
    alpha: beyondChance(observed, matchingPairs(shared.flat())),
    pairs: pairs.filter(({ rows }) => rows > 0),
  };
}

function cohensKappa(pairs: Answers[]): { rows: number; kappa?: number } {
  const both = pairs.filter((pair): pair is string[] => !pair.includes(undefined));
  const [first, second] = [0, 1].map((coder) => tallyOf(both.map((pair) => pair[coder])));
  const chance = sum([...first].map(([answer, count]) => count * (second.get(answer) ?? 0))) / both.length ** 2;
  return { rows: both.length, kappa: beyondChance(both.filter(([a, b]) => a === b).length / both.length, chance) };
}

/** The commonest answer. A tie goes to the earliest coder. */
export function consensus(answers: Answers): { answer?: string; isTie: boolean } {
  const [first, second] = [...tallyOf(answers.filter((answer) => answer !== undefined))].sort((a, b) => b[1] - a[1]);
  return { answer: first?.[0], isTie: second !== undefined && second[1] === first[1] };
}
