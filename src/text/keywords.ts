// Scripts written without spaces, or with endings joined on, have no word edges to look for.
const UNSPACED = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}ー]";
const WORD_PART = `(?:(?!${UNSPACED})[\\p{L}\\p{N}\\p{M}])`;

const plain = (text: string) => text.normalize("NFKC").replaceAll("’", "'").replaceAll("\ufe0f", "");

function keywordPattern(keyword: string): string {
  const openEnded = /.\*$/.test(keyword.trim());
  const word = plain(keyword)
    .trim()
    .slice(0, openEnded ? -1 : undefined);
  const literal = word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  const start = new RegExp(`^${WORD_PART}`, "u").test(word) ? `(?<!${WORD_PART})` : "";
  return start + literal + (new RegExp(`${WORD_PART}$`, "u").test(word) && !openEnded ? `(?!${WORD_PART})` : "");
}

/** Tests for any of these whole words or phrases, in any case. `vaccin*` takes any ending. With none, every text passes. */
export function keywordMatcher(keywords: readonly string[]): (text: string) => boolean {
  const pattern = new RegExp(keywords.map(keywordPattern).join("|"), "iu");
  return (text) => pattern.test(plain(text));
}
