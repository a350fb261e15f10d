// A post's terms are its words, emoji and two-word phrases. Links, handles, numbers and function words are none.
import { PairTable } from "../math/pair-table.ts";
import { scan } from "../text/scanner.ts";
import { NEGATIONS, STOP_WORDS } from "../text/stop-words.ts";
import type { TokenBuffer } from "../text/token-buffer.ts";
import { CAPITALISED, EMOJI, WORD } from "../text/token-kinds.ts";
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

function roleOf(word: string) {
  const isLongEnough = word.length > 1 || word > "ɏ";
  return {
    isTerm: isLongEnough && word.length <= LONGEST_TERM && !STOP_WORDS.has(word) && !CHATTER.has(word),
    negates: NEGATIONS.has(word),
  };
}

/** Words as strings, or as numbers. */
interface Naming<Word> {
  wordAt(tokens: TokenBuffer, token: number): Word;
  roleOf(word: Word): ReturnType<typeof roleOf>;
}

/** Calls `visit` with each word that is a term, and with the word before it if the two make a phrase. */
function visitTerms<Word>(text: string, naming: Naming<Word>, visit: (word: Word, before?: Word) => void): void {
  const tokens = scan(text);
  let before: Word | undefined;
  for (let token = 0; token < tokens.count; token++) {
    const isWord = tokens.kinds[token] === WORD || tokens.kinds[token] === CAPITALISED;
    if (!isWord) before = undefined;
    if (!isWord && tokens.kinds[token] !== EMOJI) continue;
    const word = naming.wordAt(tokens, token);
    const role = naming.roleOf(word);
    // Exports cut long posts in the middle of a word.
    const isTerm = role.isTerm && text[tokens.ends[token]] !== "…";
    if (isTerm) visit(word, before);
    before = isWord && (isTerm || role.negates) ? word : undefined;
  }
}

export function termsOf(text: string): Set<string> {
  const terms = new Set<string>();
  visitTerms(text, { wordAt: (tokens, token) => tokens.spelling(token), roleOf }, (word, before) => {
    terms.add(word);
    if (before) terms.add(`${before} ${word}`);
  });
  return terms;
}

/** Numbers the terms, words even and phrases odd, so that only the frequent ones are ever spelled. */
class TermNumbers implements Naming<number> {
  private readonly words = new Vocabulary();
  private readonly phrases = new PairTable();
  private readonly roles: ReturnType<typeof roleOf>[] = [];

  wordAt(tokens: TokenBuffer, token: number): number {
    return this.words.idOf(tokens, token);
  }

  roleOf(word: number) {
    this.roles[word] ??= roleOf(this.words.spellings[word]);
    return this.roles[word];
  }

  of(text: string): Set<number> {
    const terms = new Set<number>();
    visitTerms(text, this, (word, before) => {
      terms.add(2 * word);
      if (before !== undefined) terms.add(2 * this.phrases.add(before, word) + 1);
    });
    return terms;
  }

  speller(): (term: number) => string {
    const [{ spellings }, pairs] = [this.words, this.phrases.pairs()];
    return (term) => (term % 2 ? `${spellings[pairs[term - 1]]} ${spellings[pairs[term]]}` : spellings[term / 2]);
  }
}

export interface TermCounts {
  posts: number;
  counts: Map<string, number>;
}

/** Posts that differ only in links, handles or numbers count once, so that a bot's template cannot lead the list. */
function countPosts(texts: readonly string[], numbers: TermNumbers) {
  const seen = new Set<string>();
  let counts = new Int32Array();
  for (const text of texts) {
    const terms = [...numbers.of(text)];
    const signature = terms.join();
    if (seen.has(signature)) continue;
    seen.add(signature);
    counts = withRoomFor(Math.max(0, ...terms) + 1, counts);
    for (const term of terms) counts[term]++;
  }
  return { posts: seen.size, counts };
}

/** For each group, the posts that hold each term. A term that is rare in all the groups together is left out. */
export function countTerms(groups: readonly (readonly string[])[]): TermCounts[] {
  const numbers = new TermNumbers();
  const counted = groups.map((texts) => countPosts(texts, numbers));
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
