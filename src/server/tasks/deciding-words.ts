import { explain } from "../../models/fast/built-in.ts";
import { explainByOmission } from "../../models/omission.ts";
import type { Scorer } from "../../models/scorer.ts";

const MOST_WORDS = 6;
/** Of the strongest word's weight. */
const LEAST_SHARE = 0.25;

/** The few words that most moved the model, in the order of the text. */
export async function decidingWords(text: string, model: string | undefined, openScorer: () => Promise<Scorer>) {
  const weights =
    (model ?? "sentiment") === "sentiment" ? explain(text) : await explainByOmission(await openScorer(), text);
  const ranked = weights.toSorted((a, b) => Math.abs(b.weight) - Math.abs(a.weight)).slice(0, MOST_WORDS);
  return ranked
    .filter(({ weight }) => Math.abs(weight) > LEAST_SHARE * Math.abs(ranked[0].weight))
    .map(({ start, end, weight }) => ({ start, end, weight }))
    .sort((a, b) => a.start - b.start);
}
