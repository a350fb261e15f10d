import { explain } from "../../models/built-in/sentiment.ts";
import type { WordWeight } from "../../models/contract.ts";
import { explainByOmission } from "../../scoring/omission.ts";
import type { ScorerChoice } from "../../scoring/scorer.ts";
import { NEGATIONS, STOP_WORDS } from "../../text/stop-words.ts";
import { scorerFor } from "../scorers.ts";

const MOST_WORDS = 6;
/** Of the strongest word's weight. */
const LEAST_SHARE = 0.25;

// A network spreads a strong word's weight onto the "and" or the handle beside it.
const saysSomething = ({ word }: WordWeight) =>
  !word.startsWith("@") && (!STOP_WORDS.has(word.toLowerCase()) || NEGATIONS.has(word.toLowerCase()));

/** The few words that most moved the model, in the order of the text. */
export async function decidingWords(text: string, choice: ScorerChoice) {
  const weights =
    (choice.model ?? "sentiment") === "sentiment"
      ? explain(text)
      : await explainByOmission(await scorerFor({ ...choice, emotions: false, aspects: false }), text);
  const ranked = weights
    .filter(saysSomething)
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
    .slice(0, MOST_WORDS);
  return ranked
    .filter(({ weight }) => Math.abs(weight) > LEAST_SHARE * Math.abs(ranked[0].weight))
    .map(({ start, end, weight }) => ({ start, end, weight }))
    .sort((a, b) => a.start - b.start);
}
