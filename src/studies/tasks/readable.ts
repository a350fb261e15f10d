import { withoutMarkup } from "../../text/markup.ts";
import { PADDING, repair } from "../../text/repair.ts";

const LINE_BREAK = /<(?:br|\/p|\/li|\/div)\s*\/?>/gi;

/** A post as its writer meant it to be read: without tags, entities or garbled characters. */
export function readable(text: string): string {
  const plain = withoutMarkup(repair(text).replace(LINE_BREAK, "\n"));
  return plain.replaceAll(PADDING, "").replace(/ {2,}/g, " ");
}

/** The same, with spans of the original carried over. They must be in order. */
export function readableWith<Span extends { start: number; end: number }>(text: string, spans: Span[]) {
  let [shown, done] = ["", 0];
  const moved: Span[] = [];
  for (const span of spans) {
    if (span.start < done) continue;
    shown += readable(text.slice(done, span.start));
    const start = shown.length;
    shown += readable(text.slice(span.start, span.end));
    moved.push({ ...span, start, end: shown.length });
    done = span.end;
  }
  return { text: shown + readable(text.slice(done)), spans: moved };
}
