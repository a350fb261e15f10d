// Character n-grams inside each token, which is padded with a space at both ends. They are found once per distinct token.
import type { TokenRows } from "../text/token-rows.ts";
import { termFeature } from "./terms.ts";

/** One sequence of characters for each distinct token. */
function spell({ vocabulary }: TokenRows): TokenRows {
  const alphabet = new Map<string, number>();
  const offsets = new Int32Array(vocabulary.length + 1);
  const ids = new Int32Array(vocabulary.reduce((length, token) => length + token.length + 2, 0));
  let next = 0;
  vocabulary.forEach((token, row) => {
    for (const character of ` ${token} `) {
      const id = alphabet.get(character) ?? alphabet.size;
      if (id === alphabet.size) alphabet.set(character, id);
      ids[next++] = id;
    }
    offsets[row + 1] = next;
  });
  return { vocabulary: [...alphabet.keys()], offsets, ids: ids.subarray(0, next) };
}

export const feature = termFeature({
  defaultRange: [2, 5],
  sequences: spell,
  perText: (counts, tokens, trie) => trie.sumOverTokens(tokens, counts),
});
