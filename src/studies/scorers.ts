import { openScorer, type Scorer, type ScorerChoice } from "../scoring/scorer.ts";

const scorers = new Map<string, Scorer>();

/** Opens each model once in a process. */
export async function scorerFor(choice: ScorerChoice): Promise<Scorer> {
  const key = JSON.stringify(choice);
  const scorer = scorers.get(key) ?? (await openScorer(choice));
  scorers.set(key, scorer);
  return scorer;
}
