import { explain } from "../../models/built-in/sentiment.ts";
import type { WordWeight } from "../../models/contract.ts";
import { explainByOmission } from "../../scoring/omission.ts";
import { NEGATIONS, STOP_WORDS } from "../../text/stop-words.ts";
import { scorerFor } from "../scorers.ts";
import type { Analyzed } from "../study.ts";

const MOST_WORDS = 6;
/** Of the strongest word's weight. */
const LEAST_SHARE = 0.25;

// A network spreads a strong word's weight onto the "and" or the handle beside it.
const saysSomething = ({ word }: WordWeight) =>
  !word.startsWith("@") && (!STOP_WORDS.has(word.toLowerCase()) || NEGATIONS.has(word.toLowerCase()));

const isBuiltIn = ({ results }: Analyzed) => (results.model.model ?? "sentiment") === "sentiment";
const scorerOf = ({ results }: Analyzed) => scorerFor({ ...results.model, emotions: false, aspects: false });

/** A transformer takes seconds for each post, so its words wait to be asked for. */
export const explainsQuickly = async (study: Analyzed) => isBuiltIn(study) || !(await scorerOf(study)).native;

/** The few words that most moved the model, in the order of the text. */
export async function decidingWords({ study, text }: { study: Analyzed; text: string }) {
  const weights = isBuiltIn(study) ? explain(text) : await explainByOmission(await scorerOf(study), text);
  const ranked = weights
    .filter(saysSomething)
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
    .slice(0, MOST_WORDS);
  return ranked
    .filter(({ weight }) => Math.abs(weight) > LEAST_SHARE * Math.abs(ranked[0].weight))
    .map(({ start, end, weight }) => ({ start, end, weight }))
    .sort((a, b) => a.start - b.start);
}
