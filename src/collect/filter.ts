import { keywordMatcher } from "../text/keywords.ts";
import type { Selection } from "./options.ts";

/** `en` for `en-GB`. */
export function baseLanguage(tag: string): string {
  return tag.toLowerCase().split("-")[0];
}

/** A test of a post's text and declared languages, for the services that cannot filter by themselves. */
export function postFilter({
  keywords = [],
  languages = [],
}: Selection): (text: string, declared: string[]) => boolean {
  const holdsKeyword = keywordMatcher(keywords);
  const wanted = new Set(languages.map(baseLanguage));
  return (text, declared) =>
    text.trim() !== "" &&
    (wanted.size === 0 || declared.some((tag) => wanted.has(baseLanguage(tag)))) &&
    holdsKeyword(text);
}
