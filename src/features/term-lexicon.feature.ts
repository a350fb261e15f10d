// The emotion lexicon, learned over another feature's terms in place of single words, so that it knows word pairs too.
import { entryCount } from "../math/sparse.ts";
import { feature as lexicon } from "./emotion-lexicon.feature.ts";
import type { FeatureInputs } from "./feature.ts";

/** Each row's terms as its tokens, spelt as their column numbers. */
function termsAsTokens(inputs: FeatureInputs, vocabulary: string[]): FeatureInputs {
  const source = inputs.source();
  const tokens = { vocabulary, offsets: source.offsets, ids: source.indices.subarray(0, entryCount(source)) };
  return { ...inputs, tokens: () => tokens };
}

export const feature: typeof lexicon = {
  ...lexicon,
  derived: true,
  fit(inputs, targets, settings, options) {
    const vocabulary = Array.from({ length: inputs.source().columns }, (_, column) => String(column));
    return lexicon.fit(termsAsTokens(inputs, vocabulary), targets, settings, options);
  },
  async open(state, options) {
    const describe = await lexicon.open(state, options);
    return (inputs) => describe(termsAsTokens(inputs, state.words));
  },
};
