// The words and two-word phrases that set one group of posts apart from the rest.

import { sum } from "../math/sum.ts";
import { compareText } from "./strings.ts";
import type { Term, Terms } from "./summary-format.ts";
import { LEAST_POSTS, type TermCounts } from "./term-counts.ts";

const LEAST_LIFT = 1.5;
const LEAST_Z = 1.5;
const TERMS_PER_CLASS = 12;
const COMMON_WORDS = 70;
/** A word gives way to a phrase that holds this share of its uses. */
const PHRASE_SHARE = 0.7;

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

/** `counted` has the terms of each class's sample. */
export function summarizeTerms(classes: { label: string; count: number }[], counted: TermCounts[]): Terms {
  const samples = counted.map((own, at) => ({ ...own, weight: classes[at].count }));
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
