import type { Selection } from "./feed.ts";

// Scripts written without spaces, or with endings joined on, have no word edges to look for.
const UNSPACED = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}ー]";
const WORD_PART = `(?:(?!${UNSPACED})[\\p{L}\\p{N}\\p{M}])`;
const STARTS_WORD = new RegExp(`^${WORD_PART}`, "u");
const ENDS_WORD = new RegExp(`${WORD_PART}$`, "u");

const plain = (text: string) => text.normalize("NFKC").replaceAll("’", "'").replaceAll("\ufe0f", "");

function keywordPattern(keyword: string): string {
  const word = plain(keyword).trim();
  const literal = word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  return `${STARTS_WORD.test(word) ? `(?<!${WORD_PART})` : ""}${literal}${ENDS_WORD.test(word) ? `(?!${WORD_PART})` : ""}`;
}

/** `en` for `en-GB`. */
export function baseLanguage(tag: string): string {
  return tag.toLowerCase().split("-")[0];
}

/** A test of a post's text and declared languages, for the services that cannot filter by themselves. */
export function postFilter({
  keywords = [],
  languages = [],
}: Selection): (text: string, declared: string[]) => boolean {
  const pattern = new RegExp(keywords.map(keywordPattern).join("|"), "iu");
  const wanted = new Set(languages.map(baseLanguage));
  return (text, declared) =>
    text.trim() !== "" &&
    (wanted.size === 0 || declared.some((tag) => wanted.has(baseLanguage(tag)))) &&
    pattern.test(plain(text));
}
