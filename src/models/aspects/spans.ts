// Terms as runs of tokens, and as one tag per token: outside a term, beginning one, or inside one.
import { BEGIN, INSIDE, OUTSIDE, TAG_COUNT } from "../../kernel/constants.ts";
import type { Aspect } from "../contract.ts";
import type { Span } from "./contract.ts";

export { BEGIN, INSIDE, OUTSIDE, TAG_COUNT };

/** A stretch of a text, in characters. */
export interface Stretch {
  start: number;
  end: number;
}

export interface Term extends Span {
  label: number;
}

/** The tokens that a stretch touches, if any. */
export function spanOf(tokens: readonly Stretch[], { start, end }: Stretch): Span | undefined {
  const first = tokens.findIndex((token) => token.end > start);
  const last = tokens.findLastIndex((token) => token.start < end);
  return first >= 0 && last >= first ? { first, end: last + 1 } : undefined;
}

export function tagsOf(spans: readonly Span[], length: number): Uint8Array {
  const tags = new Uint8Array(length);
  for (const { first, end } of spans) tags.fill(INSIDE, first, end)[first] = BEGIN;
  return tags;
}

export function spansOf(tags: ArrayLike<number>, length = tags.length): Span[] {
  const spans: Span[] = [];
  for (let at = 0; at < length; at++) {
    if (tags[at] === OUTSIDE) continue;
    const last = spans.at(-1);
    if (tags[at] === INSIDE && last?.end === at) last.end++;
    else spans.push({ first: at, end: at + 1 });
  }
  return spans;
}

/** The aspects that stand among these tokens. The label is a place in `classes`, or -1. */
export function termsAmong(tokens: readonly Stretch[], aspects: readonly Aspect[], classes: readonly string[]): Term[] {
  return aspects.flatMap((aspect) => {
    const span = spanOf(tokens, aspect);
    return span ? [{ ...span, label: classes.indexOf(aspect.label) }] : [];
  });
}

export function aspectAt(text: string, tokens: readonly Stretch[], span: Span, label: string): Aspect {
  const [start, end] = [tokens[span.first].start, tokens[span.end - 1].end];
  return { term: text.slice(start, end), start, end, label };
}
