import { POLARITIES } from "../base/polarity.ts";
import { aspectKey, PART_MARK } from "./aspect-names.ts";
import { openCountRows } from "./count-table.ts";
import { isContactDetail } from "./personal.ts";
import { addUp, counted, groupBy, MOST_GROUPS, rank } from "./ranking.ts";
import { compareText } from "./strings.ts";
import type { Aspects } from "./summary-format.ts";
import type { Tally } from "./tally-parts.ts";
import type { TermCounts } from "./term-counts.ts";

/** A word stands for a phrase that holds this share of its uses, as "toilet" does for "toilet paper". */
const PHRASE_SHARE = 0.6;
const LEAST_PHRASE_POSTS = 10;

function phrasesOf(samples: TermCounts[]): Map<string, string> {
  const posts = new Map<string, number>();
  for (const { counts } of samples) for (const [term, count] of counts) posts.set(term, (posts.get(term) ?? 0) + count);
  const phrases = new Map<string, string>();
  for (const [term, count] of [...posts]
    .filter(([term, count]) => count >= LEAST_PHRASE_POSTS && term.includes(" "))
    .sort((a, b) => a[1] - b[1] || compareText(a[0], b[0]))) {
    const words = term.split(" ");
    // A negation makes a term, but no thing.
    if (!words.every((word) => posts.has(word))) continue;
    for (const word of words) if (count >= PHRASE_SHARE * (posts.get(word) ?? 0)) phrases.set(word, term);
  }
  return phrases;
}

/** Each aspect goes by its commonest spelling. `samples` show which words are parts of phrases. */
export function summarizeAspects(tally: Tally, samples: TermCounts[], minGroup: number): Aspects | undefined {
  const { oneIn, rows } = openCountRows(tally.aspects);
  if (rows.length === 0) return undefined;
  const phrases = phrasesOf(samples);
  const whole = (term: string) => phrases.get(term) ?? term;
  const largestFirst = rows
    // Such a post is counted under the phrase already.
    .filter(({ key }) => !(key.startsWith(PART_MARK) && phrases.has(key.trim())))
    .map((row) => ({ ...row, key: row.key.trim() }))
    .sort((a, b) => b.n - a.n || a.key.length - b.key.length);
  const aspects = Array.from(groupBy(largestFirst, ({ key }) => aspectKey(whole(key))).values(), (same) => ({
    name: whole(same[0].key),
    ...counted(addUp(same), POLARITIES),
    keys: [...new Set(same.map(({ key }) => aspectKey(key)))],
  }));
  const mayShow = ({ name, n }: { name: string; n: number }) =>
    n >= minGroup && !name.includes("@") && !isContactDetail(name);
  return { ...rank(aspects, mayShow, MOST_GROUPS), oneIn, unit: "post" };
}
