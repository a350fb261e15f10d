import { kernel } from "../../kernel/kernel.ts";
import { scan } from "../../text/scanner.ts";
import type { Span } from "./contract.ts";

/** The tokens of each sentence of a text. `tokens` are its own. */
export function sentenceSpans(text: string, tokens = scan(text)): Span[] {
  const sentences: Span[] = [];
  for (let first = 0, end = 0; first < tokens.count; first = end) {
    end = kernel.sentenceEnd(first);
    sentences.push({ first, end });
  }
  return sentences;
}
