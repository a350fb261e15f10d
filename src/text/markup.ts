import { requireDependency } from "../base/package.ts";

/** A soft hyphen, which the tokenizer passes over. */
export const PADDING = "\u00ad";

const ENTITY = /&(?:amp;)?(#?\w{2,10};)/g;
const TAG = /<\/?(?:a|b|i|u|p|br|hr|em|li|ul|ol|div|span|strong|blockquote|h[1-6])(?:\s+[\w-]+=[^<>]{0,300}|\s*\/?)>/gi;

const MOST_REMEMBERED = 1000;
const decoded = new Map<string, string>();

function decode(entity: string, name: string): string {
  const remembered = decoded.get(entity);
  if (remembered) return remembered;
  const { decodeHTMLStrict }: typeof import("entities/decode") = requireDependency("entities/decode");
  const text = decodeHTMLStrict(`&${name}`).padStart(entity.length, PADDING);
  if (decoded.size < MOST_REMEMBERED) decoded.set(entity, text);
  return text;
}

/** Decodes HTML entities and blanks tags, padding the text so that every offset stays as it was. */
export function withoutMarkup(text: string): string {
  const untagged = text.includes("<") ? text.replace(TAG, (tag) => " ".repeat(tag.length)) : text;
  return untagged.includes("&") ? untagged.replace(ENTITY, decode) : untagged;
}
