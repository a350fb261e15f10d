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

/**
 * The phrase that an aspect's key stands for. Only the commonest word of a phrase does: the counts do not tell which
 * posts have two of its words, and those would count twice.
 */
function wholesOf(largestFirst: { key: string; term: string }[], phrases: Map<string, string>): Map<string, string> {
  const [wholes, taken] = [new Map<string, string>(), new Set<string>()];
  for (const [key, [{ term }]] of groupBy(largestFirst, ({ key }) => key)) {
    const phrase = phrases.get(term);
    if (!phrase) continue;
    const whole = aspectKey(phrase);
    if (whole === key || taken.has(whole) || taken.has(key)) continue;
    wholes.set(key, phrase);
    taken.add(key).add(whole);
  }
  return wholes;
}

/** Each aspect goes by its commonest spelling. `samples` show which words are parts of phrases. */
export function summarizeAspects(tally: Tally, samples: TermCounts[], minGroup: number): Aspects | undefined {
  const { oneIn, rows } = openCountRows(tally.aspects);
  if (rows.length === 0) return undefined;
  const verdicts = rows.map((row) => {
    const [term, ...partOf] = row.key.split(PART_MARK);
    return { ...row, term, partOf, key: aspectKey(term) };
  });
  const spellings = Array.from(groupBy(verdicts, ({ term }) => term).values(), (same) => ({
    ...same[0],
    ...addUp(same),
  })).sort((a, b) => b.n - a.n || a.term.length - b.term.length);
  const wholes = wholesOf(spellings, phrasesOf(samples));
  const barOf = ({ key }: { key: string }) => aspectKey(wholes.get(key) ?? "") || key;
  // A post with both a word and its phrase counts under the phrase alone.
  const posts = groupBy(
    verdicts.filter((verdict) => !verdict.partOf.includes(barOf(verdict))),
    barOf,
  );
  const aspects = Array.from(groupBy(spellings, barOf), ([bar, same]) => ({
    name: wholes.get(same[0].key) ?? same[0].term,
    ...counted(addUp(posts.get(bar) ?? [], POLARITIES.length), POLARITIES),
    keys: [...new Set(same.map(({ key }) => key))],
  }));
  const mayShow = ({ name, n }: { name: string; n: number }) =>
    n >= minGroup && !name.includes("@") && !isContactDetail(name);
  return { ...rank(aspects, mayShow, MOST_GROUPS), oneIn, unit: "post" };
}
