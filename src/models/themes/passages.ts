// A theme belongs to a passage: a sentence, or one side of a sentence that turns on "but" or ", and".

import { NUMBER } from "../../kernel/constants.ts";
import { hashToken } from "../../text/hash.ts";
import type { TokenBuffer } from "../../text/token-buffer.ts";
import type { Span } from "../aspects/contract.ts";
import { sentenceSpans } from "../aspects/sentences.ts";

const CONTRASTS = new Set("but however pero aber mais maar ale ama tapi но".split(" ").map(hashToken));
const [COMMA, AND] = [",", "and"].map(hashToken);
const FEWEST_WORDS = { sentence: 2, clause: 3 };

const opensClause = (hashes: Int32Array, token: number) =>
  CONTRASTS.has(hashes[token]) || (hashes[token] === AND && hashes[token - 1] === COMMA);

export function wordCount({ kinds }: TokenBuffer, first: number, end: number): number {
  let count = 0;
  for (let token = first; token < end; token++) if (kinds[token] <= NUMBER) count++;
  return count;
}

/** The tokens of each passage of a scanned text. A fragment such as "Awful!" stays with what it follows. */
export function passageSpans(text: string, tokens: TokenBuffer): Span[] {
  const passages: Span[] = [];
  for (let { first, end } of sentenceSpans(text, tokens)) {
    let wordsLeft = wordCount(tokens, first, end);
    if (wordsLeft < FEWEST_WORDS.sentence && passages.length) {
      passages[passages.length - 1].end = end;
      continue;
    }
    for (let token = first, words = 0; token < end; token++) {
      if (words >= FEWEST_WORDS.clause && wordsLeft > FEWEST_WORDS.clause && opensClause(tokens.hashes, token)) {
        passages.push({ first, end: token });
        [first, words] = [token, 0];
      }
      if (tokens.kinds[token] > NUMBER) continue;
      words++;
      wordsLeft--;
    }
    passages.push({ first, end });
  }
  return passages;
}

export function passageText(text: string, { starts, ends }: TokenBuffer, { first, end }: Span): string {
  // A hashtag's first word starts after its sign.
  const start = text[starts[first] - 1] === "#" ? starts[first] - 1 : starts[first];
  return text.slice(start, ends[end - 1]);
}
