// Rows that were left blank or deleted may be passed over only if those that remain are still a random sample.
// Each test has about one chance in 30,000 of failing a sample that is.
import { InputError } from "../base/errors.ts";
import { sum } from "../math/sum.ts";
import { kishSize, type Moments } from "./corrected-share.ts";

const PLAIN_Z = 4.2;
/** A stretch of the file in which this many labels were due, and none fell. Any stretch might be it, but only two are ends. */
export const PLAIN_GAP = { atEnd: 11, within: 17 };
/** Keeps a few rows of a rare class from counting as proof. */
const LEAST_VARIANCE = 0.01;

const TRAITS = [
  "lie in one part of the scored file, as when the sample is sorted by tm_row",
  "are longer or shorter than the rest",
  "come from one part of the alphabet, as when the sample is sorted by text",
];
const BY_ANSWER = "hold too many or too few of the posts that the model calls";

/** A post's traits, each from 0 to 1: its place in the file, its length and its first letter. The model's answers follow them. */
export function traitsOf(place: number, text = ""): number[] {
  const letter = ((text.trimStart().charCodeAt(0) | 32) - 96) / 27;
  return [place, text.length / (text.length + 80), Math.min(1, Math.max(0, letter))];
}

export interface Candidate {
  traits: number[];
  /** Its place among the frame's rows. */
  rank: number;
  weight: number;
  stratum: string;
  /** It has a label. */
  isKept: boolean;
}

export interface Population {
  /** Of each trait over the frame. Absent when no row was deleted, since the sample's own rows then tell more. */
  moments?: Moments[];
  /** The share of the frame in strata with no row. */
  unsampled: number;
}

function strataOf(rows: Candidate[]): Candidate[][] {
  const strata = new Map<string, Candidate[]>();
  for (const row of rows) (strata.get(row.stratum) ?? strata.set(row.stratum, []).get(row.stratum))?.push(row);
  return [...strata.values()];
}

const weightOf = (rows: Candidate[]) => sum(rows.map(({ weight }) => weight));
const meanOf = (rows: Candidate[], value: (row: Candidate) => number) =>
  sum(rows.map((row) => row.weight * value(row))) / weightOf(rows);

/** Compares the labelled rows with the blank ones, within strata. */
function blanksDiffer(rows: Candidate[], trait: number): boolean {
  let [shift, variance] = [0, 0];
  for (const stratum of strataOf(rows)) {
    const kept = stratum.filter(({ isKept }) => isKept);
    if (kept.length === 0 || kept.length === stratum.length) continue;
    const mean = meanOf(stratum, ({ traits }) => traits[trait]);
    const spread = meanOf(stratum, ({ traits }) => (traits[trait] - mean) ** 2);
    shift += weightOf(stratum) * (meanOf(kept, ({ traits }) => traits[trait]) - mean);
    const [part, all] = [kept, stratum].map((some) => 1 / kishSize(some));
    const blankOdds = stratum.length / kept.length - 1;
    const correction = stratum.length / (stratum.length - 1);
    variance +=
      weightOf(stratum) ** 2 * Math.max(spread, LEAST_VARIANCE) * Math.max(part - all, blankOdds * all) * correction;
  }
  const mean = meanOf(rows, ({ traits }) => traits[trait]);
  const spread = Math.max(
    LEAST_VARIANCE,
    meanOf(rows, ({ traits }) => (traits[trait] - mean) ** 2),
  );
  // A few blanks of one kind are plain to see, but matter less than chance does.
  const matters = Math.abs(shift) / weightOf(rows) > 0.5 * Math.sqrt(spread / kishSize(rows));
  return matters && Math.abs(shift) > PLAIN_Z * Math.sqrt(variance);
}

/** How many standard errors the rows' mean lies above the frame's, beyond what `slack` explains. */
export function zScore(rows: Candidate[], value: (row: Candidate) => number, all: Moments, slack = 0): number {
  const spread = Math.max(LEAST_VARIANCE, all.squares / all.n - (all.sum / all.n) ** 2);
  const gap = meanOf(rows, value) - all.sum / all.n;
  return (Math.sign(gap) * Math.max(0, Math.abs(gap) - slack)) / Math.sqrt(spread / kishSize(rows));
}

function hasGap(rows: Candidate[], size: number, unsampled: number): boolean {
  const ranks = [0, ...rows.map(({ rank }) => rank).sort((a, b) => a - b), size];
  const heaviest = rows.reduce((most, { weight }) => Math.max(most, weight), 0);
  return ranks.slice(1).some((rank, at) => {
    const due = (rank - ranks[at] - unsampled * size) / heaviest;
    return due > (at === 0 || at === rows.length ? PLAIN_GAP.atEnd : PLAIN_GAP.within);
  });
}

export function refuseUnlessRandom(name: string, rows: Candidate[], classes: string[], all: Population): void {
  const { moments, unsampled } = all;
  const isPlain = (trait: number) =>
    blanksDiffer(rows, trait) ||
    (moments !== undefined &&
      (Math.abs(zScore(rows, ({ traits }) => traits[trait], moments[trait], unsampled)) > PLAIN_Z ||
        (trait === 0 && hasGap(rows, moments[0].n, unsampled))));
  const faults = [...TRAITS, ...classes.map((label) => `${BY_ANSWER} ${label}`)];
  const fault = rows.length > 0 && faults.find((_, trait) => isPlain(trait));
  if (!fault) return;
  throw new InputError(
    `The labelled rows of ${name} are not a random part of the sample: they ${fault}. Any share from them would be biased. ${moments ? "Put the deleted rows back, and label" : "Label"} the blank rows.`,
  );
}
