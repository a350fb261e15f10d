// The built-in models, one text to a call.

import { POLARITIES, type Polarity } from "../../base/polarity.ts";
import { EMPTY } from "../contract.ts";
import { builtInEmotions } from "./emotions/built-in.ts";
import { builtInSentiment } from "./sentiment.ts";

/** An unscored text has no label: it is never called neutral. */
export type Sentiment =
  | { status: "ok"; label: Polarity; probabilities: Record<Polarity, number> }
  | { status: "empty" | "unsupported_language"; label: null; probabilities: null };

export interface Emotions {
  status: Sentiment["status"];
  /** Of anger, anticipation, disgust, fear, joy, sadness, surprise and trust, those that apply, strongest first. */
  labels: string[];
  /** The probability of each of GoEmotions' 28 labels. Empty when the text is unscored. */
  fine: Record<string, number>;
}

const values = new Float32Array(POLARITIES.length);

/**
 * Scores one English text with the built-in model.
 *
 * @example
 * sentiment("not bad at all").label; // "positive"
 */
export function sentiment(text: string): Sentiment {
  if (typeof text !== "string")
    throw new TypeError(`The text must be a string, not ${text === null ? "null" : typeof text}.`);
  const label = builtInSentiment().classify(text, values, 0);
  if (label < 0)
    return { status: label === EMPTY ? "empty" : "unsupported_language", label: null, probabilities: null };
  return {
    status: "ok",
    label: POLARITIES[label],
    probabilities: { negative: values[0], neutral: values[1], positive: values[2] },
  };
}

/**
 * The emotions of one English text.
 *
 * @example
 * emotions("I'm terrified of the results").labels; // ["fear"]
 */
export function emotions(text: string): Emotions {
  const { status } = sentiment(text);
  if (status !== "ok") return { status, labels: [], fine: {} };
  return { status, labels: builtInEmotions().find(text), fine: builtInEmotions().fine(text) };
}
