// The words and two-word phrases that set one group of posts apart from the rest.

import { sum } from "../math/sum.ts";
import { scan } from "../text/scanner.ts";
import { NEGATIONS, STOP_WORDS } from "../text/stop-words.ts";
import { CAPITALISED, EMOJI, WORD } from "../text/token-kinds.ts";
import { compareText } from "./strings.ts";
import type { Term, Terms } from "./summary-format.ts";

/** A rarer term could point to one person. */
const LEAST_POSTS = 3;
const LEAST_LIFT = 1.5;
const LEAST_Z = 1.5;
const LONGEST_TERM = 30;
const TERMS_PER_CLASS = 12;
const COMMON_WORDS = 70;
/** A word gives way to a phrase that holds this share of its uses. */
const PHRASE_SHARE = 0.7;
const CHATTER = new Set(
  `rt amp via im ive id dont cant didnt doesnt thats ur don re ve ll
  get gets got getting go goes going one two three four five see say says said still even much many around since way really`.split(
    /\s+/,
  ),
);

/** The terms of a text, each once. Links, handles, numbers and function words are none. */
export function termsOf(text: string): Set<string> {
  const tokens = scan(text);
  const terms = new Set<string>();
  let previous = "";
  for (let token = 0; token < tokens.count; token++) {
    const kind = tokens.kinds[token];
    const isWord = kind === WORD || kind === CAPITALISED;
    const spelling = isWord || kind === EMOJI ? tokens.spelling(token) : "";
    // Exports cut long posts in the middle of a word.
    const isWhole = spelling.length <= LONGEST_TERM && text[tokens.ends[token]] !== "…";
    const isTerm =
      isWhole && (spelling.length > 1 || spelling > "ɏ") && !STOP_WORDS.has(spelling) && !CHATTER.has(spelling);
    if (isTerm) terms.add(spelling);
    if (isTerm && isWord && previous) terms.add(`${previous} ${spelling}`);
    previous = isWord && (isTerm || NEGATIONS.has(spelling)) ? spelling : "";
  }
  return terms;
}

export interface TermCounts {
  posts: number;
  counts: Map<string, number>;
}

/** Posts that differ only in links, handles or numbers count once, so that a bot's template cannot lead the list. */
export function countTerms(texts: readonly string[]): TermCounts {
  const seen = new Set<string>();
  const counts = new Map<string, number>();
  for (const text of texts) {
    const terms = termsOf(text);
    const signature = [...terms].join();
    if (seen.has(signature)) continue;
    seen.add(signature);
    for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  return { posts: seen.size, counts };
}

/** A sample that stands for `weight` posts. */
export interface WeightedTerms extends TermCounts {
  weight: number;
}

function shareIn(samples: WeightedTerms[], term: string): number {
  const holding = sum(samples.map(({ posts, counts, weight }) => (weight * (counts.get(term) ?? 0)) / (posts || 1)));
  return holding / (sum(samples.map(({ weight }) => weight)) || 1);
}

/** Strongest first, by the z-score of the smoothed log odds ratio, which needs both a large gap and many posts. */
export function distinctiveTerms(own: TermCounts, others: WeightedTerms[]): Term[] {
  const otherPosts = sum(others.map(({ posts }) => posts));
  const scored: (Term & { z: number })[] = [];
  for (const [term, posts] of own.counts) {
    if (posts < LEAST_POSTS) continue;
    const [share, shareElsewhere] = [posts / own.posts, shareIn(others, term)];
    if (share < LEAST_LIFT * shareElsewhere) continue;
    const pooled = (posts + shareElsewhere * otherPosts) / (own.posts + otherPosts);
    // Each side is pulled towards the pooled share by a few posts' worth, or a term absent elsewhere would score low.
    const prior = Math.max(1, 0.1 * posts) / (pooled * (own.posts + otherPosts));
    const cells = [share, shareElsewhere].map((rate, side) => {
      const size = side ? otherPosts : own.posts;
      return [size * (rate + prior * pooled) + 0.5, size * (1 - rate + prior * (1 - pooled)) + 0.5];
    });
    const logOdds = Math.log(cells[0][0] / cells[0][1]) - Math.log(cells[1][0] / cells[1][1]);
    const z = logOdds / Math.sqrt(sum(cells.flat().map((cell) => 1 / cell)));
    if (z >= LEAST_Z) scored.push({ term, posts, share, shareElsewhere, z });
  }
  scored.sort((a, b) => b.z - a.z || compareText(a.term, b.term));
  return scored.map(({ z: _, ...term }) => term);
}

/** The first `count` terms, less the words that a listed phrase already stands for. */
export function leadingTerms(terms: Term[], count: number): Term[] {
  const leading = terms.slice(0, 4 * count);
  const isInPhrase = ({ term, posts }: Term) =>
    leading.some(
      (other) => other.term !== term && other.term.split(" ").includes(term) && other.posts >= PHRASE_SHARE * posts,
    );
  return leading.filter((term) => !isInPhrase(term)).slice(0, count);
}

export function summarizeTerms(classes: { label: string; count: number; texts: string[] }[]): Terms {
  const samples = classes.map(({ texts, count }) => ({ ...countTerms(texts), weight: count }));
  const distinctive = samples.map((own) =>
    distinctiveTerms(
      own,
      samples.filter((other) => other !== own),
    ),
  );
  const leanings = new Map<string, { label: string; share: number }>();
  for (const [at, terms] of distinctive.entries()) {
    for (const { term, share } of terms) {
      if (share > (leanings.get(term)?.share ?? 0)) leanings.set(term, { label: classes[at].label, share });
    }
  }

  const posts = new Map<string, number>();
  for (const { counts } of samples) {
    for (const [term, count] of counts) if (!term.includes(" ")) posts.set(term, (posts.get(term) ?? 0) + count);
  }
  const common = [...posts]
    .filter(([, count]) => count >= LEAST_POSTS)
    .map(([term]) => ({ term, share: shareIn(samples, term), label: leanings.get(term)?.label }))
    .sort((a, b) => b.share - a.share || compareText(a.term, b.term));
  return {
    sampled: sum(samples.map(({ posts }) => posts)),
    byClass: classes.map(({ label }, at) => ({ label, terms: leadingTerms(distinctive[at], TERMS_PER_CLASS) })),
    common: common.slice(0, COMMON_WORDS),
  };
}
