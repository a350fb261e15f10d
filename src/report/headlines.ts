// The findings in sentences. A difference is named only when it is too large to be chance.

import { polarityOf } from "../base/polarity.ts";
import { capitalize, formatCount, formatList, formatPercent, plural, shorten } from "../base/wording.ts";
import type { Counted, Group, Trend, UnusualDay } from "../findings/summary-format.ts";
import { NO_EMOTION } from "../findings/tally.ts";
import { sum } from "../math/sum.ts";
import { countryName } from "../places/place.ts";
import { leadingComplaints } from "./complaints.ts";
import { formatPeriod } from "./dates.ts";
import { formatInterval } from "./estimate-words.ts";
import { type Html, html } from "./kit/html.ts";
import { classesInTurn, described, type View } from "./view.ts";

const CLEAR_Z = 2;
const LEAST_GAP = 0.03;
const MOST_COMPARISONS = 3;
const LARGEST_GROUPS = 12;
const TAKES_ARTICLE = /^(United |Netherlands|Philippines|Maldives|Bahamas|.* (Republic|Islands)$)/;

const whole = (share: number) => formatPercent(share, 0);
const quoted = (terms: string[]) => formatList(terms.map((term) => `“${term}”`));
const shareOf = ({ n, counts }: Counted, label: string) => counts[label] / n;

/** The best of many `candidates` differs by chance more often than one does, so the bar rises with their number. */
function differs(a: Counted, b: Counted, label: string, candidates = 1): boolean {
  const gap = Math.abs(shareOf(a, label) - shareOf(b, label));
  const pooled = (a.counts[label] + b.counts[label]) / (a.n + b.n);
  const error = Math.sqrt(pooled * (1 - pooled) * (1 / a.n + 1 / b.n));
  return gap >= LEAST_GAP && gap > error * Math.sqrt(CLEAR_Z ** 2 + 2 * Math.log(candidates));
}

export function headlines(view: View): Html[] {
  const { trend, places, comparisons } = view;
  const countries = places?.countries.shown.map((group) => ({
    ...group,
    name: countryName(group.name).replace(TAKES_ARTICLE, "the $&"),
  }));
  return [
    overall(view),
    trend && direction(trend, view),
    ...(trend?.unusualDays.slice(0, 2).map(unusualDay) ?? []),
    countries && contrast("country", countries, view),
    ...comparisons.slice(0, MOST_COMPARISONS).map(({ column, shown }) => contrast(column, shown, view)),
    words(view),
    aspects(view),
    emotions(view),
  ].filter((sentence) => sentence !== undefined);
}

function overall({ shares, focus, rows, estimate }: View): Html {
  const corrected = estimate?.overall.shares.find(({ label }) => label === focus);
  if (corrected?.corrected) {
    return html`<strong>${formatInterval(corrected.corrected)} of posts were ${described(focus)}</strong>, once the model's errors are corrected. The model alone gives ${formatPercent(corrected.rawShare)}.`;
  }
  const [first, ...rest] = shares.toSorted((a, b) => b.count - a.count).slice(0, 3);
  const others = formatList(rest.map(({ label, share }) => `${formatPercent(share)} ${described(label)}`));
  return html`Of ${plural(rows.scored, "scored post")}, <strong>${formatPercent(first.share)} were ${described(first.label)}</strong>${others && `, against ${others}`}.`;
}

/** Compares the first third of the periods with the last, for the focus or else for a class that did move. */
function direction({ period, periods }: Trend, view: View): Html | undefined {
  const shown = periods.flatMap(({ n, counts }) => (counts ? [{ n, counts }] : []));
  if (shown.length < 2) return undefined;
  const third = Math.max(1, Math.round(shown.length / 3));
  const labels = classesInTurn(view).sort((a, b) => Number(polarityOf(a) === 0) - Number(polarityOf(b) === 0));
  const [early, late] = [shown.slice(0, third), shown.slice(-third)].map((part) => ({
    n: sum(part.map(({ n }) => n)),
    counts: Object.fromEntries(labels.map((label) => [label, sum(part.map(({ counts }) => counts[label]))])),
  }));
  const moved = labels.find((label) => differs(early, late, label, labels.length));
  const label = moved ?? view.focus;
  const [from, to] = [shareOf(early, label), shareOf(late, label)];
  const stretch = third === 1 ? period : plural(third, period);
  const first = `${whole(from)} in the first ${stretch}${shown.length < periods.length ? " with enough posts" : ""}`;
  const last = `${whole(to)} in the last${third === 1 ? "" : ` ${third}`}`;
  const subject = `The share of posts that were ${described(label)}`;
  if (moved === undefined)
    return html`${subject} showed <strong>no clear rise or fall</strong>: ${first}, and ${last}.`;
  return html`${subject} <strong>${to > from ? "rose" : "fell"}</strong>, from ${first} to ${last}.`;
}

export function describeUnusual({ n, usualPosts, shift }: UnusualDay): string {
  const volume = usualPosts !== undefined && `${formatCount(n)} posts against a usual ${formatCount(usualPosts)}`;
  const share = shift && `${whole(shift.share)} ${described(shift.label)} against a usual ${whole(shift.usualShare)}`;
  return [volume, share].filter(Boolean).join(", and ");
}

function unusualDay(day: UnusualDay): Html {
  const terms = day.terms.length > 0 && ` Its posts mention ${quoted(day.terms.slice(0, 3))}.`;
  return html`<strong>${formatPeriod("day", day.day)} stood out</strong>: ${describeUnusual(day)}.${terms}`;
}

function contrast(subject: string, all: Group[], { focus }: View): Html | undefined {
  const groups = all.slice(0, LARGEST_GROUPS);
  if (groups.length < 2) return undefined;
  // Ranked by how surely each differs, or the smallest groups would always be the extremes.
  const mean = sum(groups.map(({ counts }) => counts[focus])) / sum(groups.map(({ n }) => n));
  const lead = (group: Group) => (shareOf(group, focus) - mean) * Math.sqrt(group.n);
  const ranked = groups.toSorted((a, b) => lead(b) - lead(a));
  const [high, low] = [ranked[0], ranked[ranked.length - 1]];
  if (!differs(high, low, focus, (groups.length * (groups.length - 1)) / 2)) {
    return html`By ${subject}, there was no clear difference in the share of posts that were ${described(focus)}.`;
  }
  const named = (group: Group) =>
    html`<strong>${shorten(groupName(group.name), 40)}</strong> (${whole(shareOf(group, focus))})`;
  return html`By ${subject}, the share of posts that were ${described(focus)} was high for ${named(high)} and low for ${named(low)}.`;
}

export function groupName(value: string): string {
  return value || "(blank)";
}

function words({ terms, focus }: View): Html | undefined {
  const leading = terms.byClass.find(({ label }) => label === focus)?.terms.slice(0, 4) ?? [];
  if (leading.length < 2) return undefined;
  return html`Posts that were ${described(focus)} are set apart by <strong>${quoted(leading.map(({ term }) => term))}</strong>.`;
}

function aspects({ aspects }: View): Html | undefined {
  if (!aspects?.shown.length) return undefined;
  const [top] = aspects.shown;
  const mentioned = html`“${capitalize(top.name)}” was mentioned most (${plural(top.n, "mention")}).`;
  const complaints = leadingComplaints(aspects.shown);
  return complaints ? html`<strong>${complaints}</strong> ${mentioned}` : mentioned;
}

function emotions({ emotions, rows }: View): Html | undefined {
  const [first, second] = emotions?.filter(({ name }) => name !== NO_EMOTION) ?? [];
  if (!first) return undefined;
  return html`The commonest emotion was <strong>${first.name}</strong>, in ${whole(first.n / rows.scored)} of posts${second && `, then ${second.name} (${whole(second.n / rows.scored)})`}.`;
}
