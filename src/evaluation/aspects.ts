// How well found terms match marked ones. As in SemEval-2014, a term counts only when both of its ends are right.
import { bootstrap, type Interval } from "./bootstrap.ts";
import { scoreOutcomes } from "./label-scores.ts";
import { type Outcomes, tallyOutcomes } from "./outcomes.ts";

export interface MarkedTerm {
  start: number;
  end: number;
  label: string;
}

/** The rates are from 0 to 1. */
export interface TermScores {
  marked: number;
  found: number;
  precision: number;
  recall: number;
  f1: number;
  /** The 95% bootstrap interval of F1. */
  interval: Interval;
}

export interface ExtractionMetrics {
  /** Whatever their polarity. */
  terms: TermScores;
  /** Counting a term only when its polarity is right too. Terms with no polarity to get right are left out. */
  termsWithPolarity: TermScores;
}

type Texts = readonly (readonly MarkedTerm[])[];

const HIT_MISS_EXTRA = [
  { truth: [0], guesses: [[0]] },
  { truth: [0], guesses: [[]] },
  { truth: [], guesses: [[0]] },
];

/** Both maps give each term's group of copies, by a key that a right answer shares. */
function scoreTerms(marked: Map<string, number>, found: Map<string, number>, seed: number): TermScores {
  const terms = [...new Map([...marked, ...found])];
  const kindOf = Int32Array.from(terms, ([key]) => (marked.has(key) ? Number(!found.has(key)) : 2));
  const groups = Int32Array.from(terms, ([, group]) => group);
  const outcomes = tallyOutcomes(HIT_MISS_EXTRA, kindOf, groups);
  const rates = (counted: Outcomes) => scoreOutcomes(counted, 1).micro;
  const { precision, recall, f1 } = rates(outcomes);
  const interval = bootstrap(outcomes, (resample) => ({ f1: rates(resample).f1 }), seed).f1;
  return { marked: marked.size, found: found.size, precision, recall, f1, interval };
}

/** `classes` are the labels that count as a polarity. Copies of a text share a number in `groups`. */
export function measureExtraction(
  marked: Texts,
  found: Texts,
  classes: readonly string[],
  seed: number,
  groups?: Int32Array,
): ExtractionMetrics {
  const listed = (texts: Texts) =>
    texts.flatMap((terms, row) =>
      terms.map(({ start, end, label }) => ({ place: `${row} ${start} ${end}`, label, group: groups?.[row] ?? row })),
    );
  const [truth, guesses] = [listed(marked), listed(found)];
  const places = (terms: typeof truth) => new Map(terms.map(({ place, group }) => [place, group]));
  const unjudged = places(truth.filter(({ label }) => !classes.includes(label)));
  const labelled = (terms: typeof truth) =>
    new Map(
      terms.filter(({ place }) => !unjudged.has(place)).map(({ place, label, group }) => [`${place} ${label}`, group]),
    );
  return {
    terms: scoreTerms(places(truth), places(guesses), seed),
    termsWithPolarity: scoreTerms(labelled(truth), labelled(guesses), seed),
  };
}
