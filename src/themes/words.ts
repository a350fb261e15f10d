// Words as people would write them in a name. Unlike tokens they keep their spelling, and join Chinese characters.
const segmenter = new Intl.Segmenter("en", { granularity: "word" });
/** The segmenter is slow, and this text has no need of it. */
const PLAIN = /^[ -~’]*$/;
const PLAIN_PIECE = /\w+(?:['’.]\w+)*|[^ ]/g;
const WORD_START = /^[\p{L}\p{N}]/u;

export interface Word {
  /** In lower case. */
  key: string;
  start: number;
  end: number;
  /** Whether only blanks or a hyphen part it from the word before. */
  joined: boolean;
}

export function wordsOf(text: string): Word[] {
  const pieces = PLAIN.test(text)
    ? Array.from(text.matchAll(PLAIN_PIECE), ({ 0: segment, index }) => ({ segment, index }))
    : segmenter.segment(text);
  const words: Word[] = [];
  for (const { segment, index } of pieces) {
    if (!WORD_START.test(segment)) continue;
    const joined = words.length > 0 && /^[ -]?$/.test(text.slice(words[words.length - 1].end, index));
    words.push({ key: segment.toLowerCase().replaceAll("’", "'"), start: index, end: index + segment.length, joined });
  }
  return words;
}

/** Each word with the number of posts that have it or its hashtag, commonest first. `words` has a list for each passage. */
export function commonestWords(
  passages: readonly { post: number; tags: string[] }[],
  words: readonly Word[][],
): [string, number][] {
  const counts = new Map<string, { posts: number; last: number }>();
  for (const [row, { post, tags }] of passages.entries()) {
    for (const key of [...words[row].map(({ key }) => key), ...tags]) {
      const { posts = 0, last } = counts.get(key) ?? {};
      if (last !== post) counts.set(key, { posts: posts + 1, last: post });
    }
  }
  return Array.from(counts, ([word, { posts }]): [string, number] => [word, posts]).sort(([, a], [, b]) => b - a);
}

/** The same for most of a word's forms. */
export const stemOf = (key: string) => key.replace(/(?<=...)(?:ing|ed|es|e|s)$/, "").slice(0, 6);

/** The words of each thing that a theme's name lists, as "Price and value" lists two. */
export function nameParts(name: string): Word[][] {
  const parts = name.replaceAll("_", " ").split(/ and | or |[,&/]/i);
  return parts.map(wordsOf).filter(({ length }) => length);
}
