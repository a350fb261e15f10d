import { POLARITIES } from "../../src/base/polarity.ts";
import type { ModelInfo } from "../../src/models/contract.ts";
import type { Quality } from "./quality.ts";

const DATA = [
  "TweetEval (SemEval-2017 task 4; CC BY 3.0)",
  "Tweet Sentiment Extraction, GoEmotions, DynaSent, CEBaB and Poem Sentiment (CC BY 4.0)",
  "Counterfactually augmented IMDb reviews (Apache-2.0)",
  "SemEval-2014 task 4 (no terms stated)",
  "Public reviews, comments and posts, with their writers' ratings or people's labels. Most state no terms",
  "Texts of COVIDSenti, Sentiment140, Amazon reviews and UMSAB's training part, model-labelled",
  "Generated sentences, model-labelled",
];
const LIMITS = [
  "Sentiment is not stance, and it is not a diagnosis.",
  "It mostly misses sarcasm.",
  "Outside English it was measured on telling good reviews from bad. It is much weaker on posts, and misses many neutral ones.",
];

const CARDS = {
  sentiment: {
    description:
      "Tonemill's built-in model for posts and reviews: a small convolution for each language, distilled from two fine-tuned transformers.",
    limits: LIMITS,
  },
  accurate: {
    description:
      "Tonemill's built-in model where it is sure. Elsewhere, adapters over roberta-base for English, and over a multilingual MiniLM for other languages.",
    limits: [...LIMITS, "Its transformers read names, so a name or a nationality can change a label."],
  },
};

export function modelInfo(name: keyof typeof CARDS, languages: string[], quality?: Quality): ModelInfo {
  const card = { ...CARDS[name], data: DATA, languages: quality };
  return { name, classes: [...POLARITIES], output: "probabilities", languages, card };
}
