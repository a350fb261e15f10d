import { escapeUTF8 } from "entities";

/** Markup that is safe to put in a page. Any plain string is text, and is escaped. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | undefined | readonly Content[];

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (content === false || content === undefined) return "";
  return typeof content === "object" ? content.map(markupOf).join("") : escapeUTF8(String(content));
}

/** A template whose values are escaped. Lists are joined; `false` and `undefined` give nothing. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.reduce((markup, part, at) => markup + markupOf(values[at - 1]) + part));
}

/** What a mark stands for, written as `data-` attributes so that the web app can lead from it to its posts. */
export type Tags = Record<string, string | number | undefined>;

export function tagAttributes(tags: Tags = {}): Content {
  return Object.entries(tags).map(([name, value]) => value !== undefined && html` data-${name}="${value}"`);
}
