import { scan } from "./scanner.ts";
import type { TokenBuffer } from "./token-buffer.ts";
import { Vocabulary, withRoomFor } from "./vocabulary.ts";

/** Many texts as tokens, each distinct token stored once. Text `r` is `ids[offsets[r]]` up to `ids[offsets[r + 1]]`. */
export interface TokenRows {
  /** Distinct tokens in order of first use. */
  vocabulary: string[];
  offsets: Int32Array;
  ids: Int32Array;
}

/** `afterEach` is called with each text's tokens while they are at hand. */
export function tokenizeAll(texts: readonly string[], afterEach?: (tokens: TokenBuffer) => void): TokenRows {
  const vocabulary = new Vocabulary();
  const offsets = new Int32Array(texts.length + 1);
  let ids = new Int32Array(texts.length * 24);
  let count = 0;
  for (let row = 0; row < texts.length; row++) {
    const tokens = scan(texts[row]);
    ids = withRoomFor(count + tokens.count, ids);
    const { views } = tokens;
    for (let token = 0; token < tokens.count; token++) ids[count++] = vocabulary.idOf(tokens, token, views);
    offsets[row + 1] = count;
    afterEach?.(tokens);
  }
  return { vocabulary: vocabulary.spellings, offsets, ids: ids.subarray(0, count) };
}
