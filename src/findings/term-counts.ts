// A post's terms are its words, emoji and two-word phrases. Links, handles, numbers and function words are none.
import { remembering } from "../base/remembering.ts";
import { CAPITALISED, EMOJI, WORD } from "../kernel/constants.ts";
import { PairTable } from "../math/pair-table.ts";
import { extendHash, HASH_START } from "../text/hash.ts";
import { identifyLanguages, languageCodes } from "../text/language.ts";
import { scan } from "../text/scanner.ts";
import { negations, STOP_WORDS, stopWords } from "../text/stop-words.ts";
import type { TokenBuffer } from "../text/token-buffer.ts";
import { Vocabulary, withRoomFor } from "../text/vocabulary.ts";

/** A rarer term could point to one person. */
export const LEAST_POSTS = 3;
const LONGEST_TERM = 30;
const CHATTER = new Set(
  `rt amp via im ive id dont cant didnt doesnt thats ur don re ve ll
  get gets got getting go goes going one two three four five see say says said still even much many around since way really`.split(
    /\s+/,
  ),
);

/** Chinese and Japanese have no spaces, and the tokenizer gives one character at a time. */
const UNSPACED = /[\u3040-\u30ff\u3400-\u9fff]{2,}/g;
const segmenter = remembering((language: string) => new Intl.Segmenter(language, { granularity: "word" }));

/** English words turn up in every language, so its function words are never terms. */
function roleOf(word: string, language: string) {
  const isLongEnough = word.length > 1 || (word > "\u2000" && !/\p{L}/u.test(word));
  const isCommon = stopWords(language).has(word) || STOP_WORDS.has(word) || CHATTER.has(word);
  return { isTerm: isLongEnough && word.length <= LONGEST_TERM && !isCommon, negates: negations(language).has(word) };
}

function unspacedTerms(text: string, language: string): string[] {
  const runs = text.match(UNSPACED) ?? [];
  const common = stopWords(language === "ja" ? "ja" : "zh");
  const words = runs.flatMap((run) =>
    Array.from(segmenter(language === "ja" ? "ja" : "zh").segment(run), ({ segment }) => segment),
  );
  return words.filter((word) => word.length > 1 && ![...word].every((character) => common.has(character)));
}

/** A text that is too short to tell is taken for the commonest language. */
function languagesOf(texts: readonly string[]): string[] {
  const found = Array.from(identifyLanguages(texts), (language) => languageCodes()[language] ?? "");
  const counts = new Map([["en", 0]]);
  for (const code of found) if (code) counts.set(code, (counts.get(code) ?? 0) + 1);
  const [[commonest]] = [...counts].sort((a, b) => b[1] - a[1]);
  return found.map((code) => code || commonest);
}

/** Words as strings, or as numbers. */
interface Naming<Word> {
  wordAt(tokens: TokenBuffer, token: number): Word;
  roleOf(word: Word, language: string): ReturnType<typeof roleOf>;
}

/** Calls `visit` with each word that is a term, and with the word before it if the two make a phrase. */
function visitTerms<Word>(
  text: string,
  language: string,
  naming: Naming<Word>,
  visit: (word: Word, before?: Word) => void,
): void {
  const tokens = scan(text);
  let before: Word | undefined;
  for (let token = 0; token < tokens.count; token++) {
    const isWord = tokens.kinds[token] === WORD || tokens.kinds[token] === CAPITALISED;
    if (!isWord) before = undefined;
    if (!isWord && tokens.kinds[token] !== EMOJI) continue;
    const word = naming.wordAt(tokens, token);
    const role = naming.roleOf(word, language);
    // Exports cut long posts in the middle of a word.
    const isTerm = role.isTerm && text[tokens.ends[token]] !== "…";
    if (isTerm) visit(word, before);
    before = isWord && (isTerm || role.negates) ? word : undefined;
  }
}

export function termsOf(text: string): Set<string> {
  const [language] = languagesOf([text]);
  const terms = new Set(unspacedTerms(text, language));
  visitTerms(text, language, { wordAt: (tokens, token) => tokens.spelling(token), roleOf }, (word, before) => {
    terms.add(word);
    if (before) terms.add(`${before} ${word}`);
  });
  return terms;
}

/** Numbers the terms, so that only the frequent ones are ever spelled. Words, phrases and unspaced words take turns. */
class TermNumbers implements Naming<number> {
  private readonly words = new Vocabulary();
  private readonly phrases = new PairTable();
  private readonly unspaced = new Map<string, number>();
  private readonly rolesIn = remembering((_: string): ReturnType<typeof roleOf>[] => []);
  private roles: ReturnType<typeof roleOf>[] = [];

  wordAt(tokens: TokenBuffer, token: number): number {
    return this.words.idOf(tokens, token);
  }

  roleOf(word: number, language: string) {
    this.roles[word] ??= roleOf(this.words.spellings[word], language);
    return this.roles[word];
  }

  of(text: string, language: string): Set<number> {
    const terms = new Set<number>();
    this.roles = this.rolesIn(language);
    visitTerms(text, language, this, (word, before) => {
      terms.add(3 * word);
      if (before !== undefined) terms.add(3 * this.phrases.add(before, word) + 1);
    });
    for (const word of unspacedTerms(text, language)) {
      const number = this.unspaced.get(word) ?? this.unspaced.size;
      this.unspaced.set(word, number);
      terms.add(3 * number + 2);
    }
    return terms;
  }

  speller(): (term: number) => string {
    const [{ spellings }, pairs, unspaced] = [this.words, this.phrases.pairs(), [...this.unspaced.keys()]];
    return (term) => {
      const number = Math.floor(term / 3);
      if (term % 3 === 1) return `${spellings[pairs[2 * number]]} ${spellings[pairs[2 * number + 1]]}`;
      return (term % 3 ? unspaced : spellings)[number];
    };
  }
}

export interface TermCounts {
  posts: number;
  counts: Map<string, number>;
}

/** Posts that differ only in links, handles or numbers count once, so that a bot's template cannot lead the list. */
function countPosts(texts: readonly string[], numbers: TermNumbers, language?: string) {
  const languages = language ? undefined : languagesOf(texts);
  const seen = new Set<number>();
  let counts = new Int32Array();
  for (let at = 0; at < texts.length; at++) {
    const terms = numbers.of(texts[at], languages?.[at] ?? (language as string));
    let [signature, largest] = [HASH_START, 0];
    for (const term of terms) {
      signature = extendHash(signature ^ (signature >>> 15), term);
      largest = Math.max(largest, term);
    }
    if (seen.has(signature)) continue;
    seen.add(signature);
    counts = withRoomFor(largest + 1, counts);
    for (const term of terms) counts[term]++;
  }
  return { posts: seen.size, counts };
}

/**
 * For each group, the posts that hold each term. A term that is rare in all the groups together is left out.
 * Without a `language`, each text's own is found.
 */
export function countTerms(groups: readonly (readonly string[])[], language?: string): TermCounts[] {
  const numbers = new TermNumbers();
  const counted = groups.map((texts) => countPosts(texts, numbers, language));
  const totals = new Int32Array(Math.max(0, ...counted.map(({ counts }) => counts.length)));
  for (const { counts } of counted) for (let term = 0; term < counts.length; term++) totals[term] += counts[term];
  const spell = numbers.speller();
  return counted.map(({ posts, counts }) => {
    const spelled = new Map<string, number>();
    for (let term = 0; term < counts.length; term++) {
      if (counts[term] > 0 && totals[term] >= LEAST_POSTS) spelled.set(spell(term), counts[term]);
    }
    return { posts, counts: spelled };
  });
}
