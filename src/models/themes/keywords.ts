// Finds a codebook's keywords. Trying every pattern on every passage would be slow, so tokens say which to try.
import { keywordMatcher } from "../../text/keywords.ts";
import type { TokenBuffer } from "../../text/token-buffer.ts";
import { tokenize } from "../../text/tokenize.ts";
import type { Span } from "../aspects/contract.ts";
import { passageText } from "./passages.ts";

const REMEMBERED_TOKENS = 200_000;

/** Gives the themes that have a keyword in a passage. */
export function keywordFinder(keywords: readonly string[][]) {
  const matchers = keywords.map(keywordMatcher);
  const clues = keywords.flatMap((list, theme) =>
    list.map((keyword) => {
      const words = tokenize(keyword.replace(/\*$/, ""));
      const longest = words.reduce((best, word) => (word.length > best.length ? word : best), "");
      return { theme, word: longest, isOpen: keyword.endsWith("*") && longest === words.at(-1) };
    }),
  );
  const suggested = new Map<number, number[]>();
  const suggestions = (tokens: TokenBuffer, token: number) => {
    const spelling = tokens.spelling(token);
    const themes = clues.flatMap(({ theme, word, isOpen }) =>
      (isOpen ? spelling.startsWith(word) : spelling === word) ? theme : [],
    );
    if (suggested.size === REMEMBERED_TOKENS) suggested.clear();
    suggested.set(tokens.hashes[token], themes);
    return themes;
  };

  return (text: string, tokens: TokenBuffer, span: Span): number[] => {
    const worthTrying: number[] = [];
    for (let token = span.first; token < span.end && clues.length; token++) {
      const themes = suggested.get(tokens.hashes[token]) ?? suggestions(tokens, token);
      for (let at = 0; at < themes.length; at++) if (!worthTrying.includes(themes[at])) worthTrying.push(themes[at]);
    }
    return worthTrying.filter((theme) => matchers[theme](passageText(text, tokens, span)));
  };
}
