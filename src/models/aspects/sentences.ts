import { hashToken } from "../../text/hash.ts";
import type { TokenBuffer } from "../../text/token-buffer.ts";
import { PUNCTUATION } from "../../text/token-kinds.ts";
import type { Span } from "./contract.ts";

/** Text with no full stops is cut here, which keeps the time linear. */
export const LONGEST_SENTENCE = 100;

const STOPS = new Set([".", "!", "?"].map(hashToken));
const TITLES = new Set("mr mrs ms dr st vs".split(" ").map(hashToken));
const LINE_BREAK = /\n|<br|<\/?p>|<li>/i;

function endsSentence(text: string, { hashes, kinds, starts, ends }: TokenBuffer, token: number): boolean {
  const gap = starts[token + 1] - ends[token];
  const hasBreak = gap > 1 ? LINE_BREAK.test(text.slice(ends[token], starts[token + 1])) : text[ends[token]] === "\n";
  if (hasBreak) return true;
  if (kinds[token] !== PUNCTUATION || !STOPS.has(hashes[token]) || STOPS.has(hashes[token + 1])) return false;
  const isAbbreviation = ends[token - 1] - starts[token - 1] === 1 || TITLES.has(hashes[token - 1]);
  return text[starts[token]] !== "." || !isAbbreviation;
}

/** The tokens of each sentence of a scanned text. */
export function sentenceSpans(text: string, tokens: TokenBuffer): Span[] {
  const sentences: Span[] = [];
  for (let first = 0, end = 1; end <= tokens.count; end++) {
    if (end < tokens.count && end - first < LONGEST_SENTENCE && !endsSentence(text, tokens, end - 1)) continue;
    sentences.push({ first, end });
    first = end;
  }
  return sentences;
}
