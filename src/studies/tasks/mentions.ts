import type { Aspect } from "../../models/contract.ts";
import { readableWith } from "./readable.ts";

const SENTENCES = new Intl.Segmenter("en", { granularity: "sentence" });
const GAP = " … ";

/** The sentences of a post that hold these mentions, with the mentions' own polarity in place of the post's. */
export function aroundMentions(post: string, found: Aspect[]) {
  const { text: whole, spans } = readableWith(post, found);
  const sentences = SENTENCES.segment(whole);
  const mentions = [];
  let [text, end] = ["", 0];
  for (const span of spans) {
    const [first, last] = [sentences.containing(span.start), sentences.containing(span.end - 1)];
    if (!first || !last) continue;
    if (first.index > end) text = (text.trimEnd() + GAP).trimStart();
    const start = Math.max(end, first.index);
    end = last.index + last.segment.length;
    text += whole.slice(start, end);
    const shift = text.length - end;
    mentions.push({ start: span.start + shift, end: span.end + shift, label: span.label });
  }
  const label = [...new Set(found.map((mention) => mention.label))].join(", ");
  return { text: text.trimEnd() + (whole.slice(end).trim() ? GAP.trimEnd() : ""), label, mentions };
}
