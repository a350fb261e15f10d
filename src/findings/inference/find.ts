import { sum } from "../../math/sum.ts";
import type { RankedData } from "../finding-format.ts";
import { NO_EMOTION } from "../tally-parts.ts";
import { type Evidence, focusOf } from "./evidence.ts";
import { groupFindings } from "./groups.ts";
import { intervalOf, shareOf } from "./proportions.ts";
import { RANK } from "./rank.ts";
import { complaints, themeFindings } from "./themes.ts";
import { timeFindings } from "./time.ts";

/** Below this, counts are given in place of shares. */
export const FEWEST_FOR_SHARES = 30;
const FEW_POSTS = 100;
const MUCH_UNSCORED = 0.2;
/** Nobody could act on a complaint about these. */
const VAGUE = /^(people|person|everyone|things?|stuff|products?|items?|ones?|experience)$/;
const TERMS = 4;

/** All that the evidence bears out, in no order. */
export function findAll(evidence: Evidence): RankedData[] {
  const { rows, shares, aspects } = evidence.results;
  if (rows.scored === 0) return cautions(evidence);
  const counted = shares.map(({ label, count }) => ({ label, ...shareOf({ n: rows.scored, count }) }));
  const tested = [...timeFindings(evidence), ...groupFindings(evidence)];
  return [
    ...cautions(evidence),
    { kind: "overall", label: focusOf(shares), shares: counted, importance: RANK.overall },
    // The caution has said so already.
    ...tested.filter(({ kind }) => kind !== "inconclusive" || rows.scored >= FEWEST_FOR_SHARES),
    ...themeFindings(evidence),
    ...complaints("aspects", aspects?.shown.filter(({ name }) => !VAGUE.test(name)) ?? [], "negative"),
    ...descriptions(evidence),
  ];
}

function cautions({ results: { rows } }: Evidence): RankedData[] {
  // Rows that were filtered out were not wanted, unless they are all there is.
  const { filtered: _, ...unwanted } = rows.reasons;
  const reasons = rows.scored > 0 ? unwanted : rows.reasons;
  const unscored = sum(Object.values(reasons));
  const of = unscored + rows.scored;
  const found: RankedData[] = [];
  if (unscored >= MUCH_UNSCORED * of) found.push({ kind: "unscored", unscored, of, reasons, importance: RANK.caution });
  if (rows.scored > 0 && rows.scored < FEW_POSTS) {
    const { low, high } = intervalOf({ n: rows.scored, count: rows.scored / 2 });
    found.push({ kind: "few_posts", scored: rows.scored, margin: (high - low) / 2, importance: RANK.caution });
  }
  return found;
}

function descriptions({
  results: { rows, shares, terms, emotions = [], emotionsRead = rows.scored },
}: Evidence): RankedData[] {
  if (rows.scored < FEWEST_FOR_SHARES) return [];
  const label = focusOf(shares);
  const leading =
    terms.byClass
      .find((each) => each.label === label)
      ?.terms.slice(0, TERMS)
      .map(({ term }) => term) ?? [];
  const items = emotions
    .filter(({ name }) => name !== NO_EMOTION)
    .slice(0, 2)
    .map(({ name, n }) => ({ name, ...shareOf({ n: emotionsRead, count: n }) }));
  const found: RankedData[] = [];
  if (leading.length > 1) found.push({ kind: "terms", label, terms: leading, importance: RANK.terms });
  const unread = rows.scored - emotionsRead || undefined;
  if (items.length > 0 && emotionsRead >= FEWEST_FOR_SHARES)
    found.push({ kind: "emotions", items, unread, importance: RANK.emotions });
  return found;
}
