// `tonemill/core`: the one-text functions with no Node module, for browsers, edge workers and single-file bundles.
// It is built from the same source as the rest, with the English models inside. See scripts/build-core.mjs.

export { InputError } from "./base/errors.ts";
export type { Polarity } from "./base/polarity.ts";
export { aspects } from "./models/aspects/built-in.ts";
export { type Emotions, emotions, type Sentiment, sentiment } from "./models/built-in/one-text.ts";
export { addLanguage, explain } from "./models/built-in/sentiment.ts";
export type { Aspect, WordWeight } from "./models/contract.ts";
export { tokenize } from "./text/tokenize.ts";
