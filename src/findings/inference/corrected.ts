// Puts the corrected figures of a labelled sample into the findings that they bear on.
import { sum } from "../../math/sum.ts";
import type { Estimate, GroupEstimate, Interval } from "../estimate-format.ts";
import type { FindingOf, RankedData, Span } from "../finding-format.ts";
import { groupingOfPeriod, type Period, periodOfGrouping } from "../periods.ts";
import { ALPHA, adjustedP, importanceOf, LEAST_GAP, minus, shareOf } from "./proportions.ts";
import { RANK } from "./rank.ts";

const Z_95 = 1.96;
/** A span's corrected share is given when the periods that have one hold this much of its posts. */
const LEAST_COVERED = 0.95;

const intervalIn = (group: GroupEstimate | undefined, label: string) =>
  group?.shares.find((share) => share.label === label)?.corrected;
const groupsBy = ({ groupings }: Estimate, key: string) =>
  groupings.find(({ by }) => by.length === 1 && by[0] === key)?.groups ?? [];
const errorOf = ({ low, high }: Interval) => (high - low) / 2 / Z_95;

/** Above zero when `a` is the larger. It takes the two for independent, which errs towards doubt when one holds the other. */
export const correctedZ = (a: Interval, b: Interval) => (a.estimate - b.estimate) / Math.hypot(errorOf(a), errorOf(b));

/** Whether the labels bear out the gap that the model gives. */
export const confirms = (a: Interval, b: Interval, modelGap: number) => Math.sign(modelGap) * correctedZ(a, b) >= Z_95;

function spanInterval(
  estimate: Estimate,
  { first, last, n }: Span,
  period: Period,
  label: string,
): Interval | undefined {
  const parts = groupsBy(estimate, groupingOfPeriod(period)).flatMap((group) => {
    const interval = group.keys[0] >= first && group.keys[0] <= last && intervalIn(group, label);
    return interval ? [{ n: group.n, ...interval }] : [];
  });
  const covered = sum(parts.map(({ n }) => n));
  if (covered < LEAST_COVERED * n) return undefined;
  const mean = sum(parts.map((part) => part.n * part.estimate)) / covered;
  const reach = (end: "low" | "high") =>
    Math.hypot(...parts.map((part) => part.n * (part[end] - part.estimate))) / covered;
  return { estimate: mean, low: mean - reach("low"), high: mean + reach("high") };
}

/** A finding that the labels neither confirm nor rule out keeps half its importance. */
function corrected(finding: RankedData, estimate: Estimate): RankedData {
  const weighed = (a: Interval, b: Interval, gap: number) =>
    finding.importance * (confirms(a, b, gap) ? 1 : gap * correctedZ(a, b) > 0 ? 0.5 : 0.1);
  if (finding.kind === "overall")
    return {
      ...finding,
      shares: finding.shares.map((share) => ({ ...share, corrected: intervalIn(estimate.overall, share.label) })),
    };
  if (finding.kind === "themes")
    return {
      ...finding,
      items: finding.items.map((item) => ({ ...item, corrected: intervalIn(estimate.themes?.overall, item.name) })),
    };
  if (finding.kind === "group") {
    const of = (name?: string) =>
      intervalIn(
        groupsBy(estimate, finding.by).find(({ keys }) => keys[0] === name),
        finding.label,
      );
    const [own, other, overall] = [of(finding.name), of(finding.other), intervalIn(estimate.overall, finding.label)];
    if (!own || !overall) return finding;
    const { group, others } = finding;
    const importance = weighed(own, other ?? overall, group.share - others.share);
    return {
      ...finding,
      group: { ...group, corrected: own },
      others: { ...others, corrected: other },
      overall,
      importance,
    };
  }
  if (finding.kind !== "change" && finding.kind !== "trend" && finding.kind !== "no_change") return finding;
  const { before, after, period, label } = finding;
  const [early, late] = [before, after].map((span) => spanInterval(estimate, span, period, label));
  if (!early || !late) return finding;
  const importance =
    finding.kind === "no_change" ? finding.importance : weighed(late, early, after.share - before.share);
  return { ...finding, before: { ...before, corrected: early }, after: { ...after, corrected: late }, importance };
}

/** Groups that differ only once the model's errors, which may be greater in one of them, are corrected. */
function hiddenByErrors(findings: RankedData[], estimate: Estimate, label: string): FindingOf<"group">[] {
  const overall = intervalIn(estimate.overall, label);
  const partOf = ({ n, shares }: GroupEstimate) => ({
    n,
    count: Math.round(n * (shares.find((share) => share.label === label)?.rawShare ?? 0)),
  });
  const all = partOf(estimate.overall);
  return estimate.groupings.flatMap(({ by: [by, second], groups }) => {
    if (!overall || second || periodOfGrouping(by)) return [];
    const [found] = groups
      .flatMap((group) => {
        const [own, [name], others] = [intervalIn(group, label), group.keys, minus(all, partOf(group))];
        const p = own ? adjustedP(correctedZ(own, overall), groups.length) : 1;
        const isKnown = findings.some(
          (each) =>
            each.kind === "group" &&
            each.by === by &&
            [each.name, each.other].includes(name) &&
            own &&
            confirms(own, overall, (each.name === name ? 1 : -1) * (each.group.share - each.others.share)),
        );
        if (!own || p >= ALPHA || Math.abs(own.estimate - overall.estimate) < LEAST_GAP || isKnown) return [];
        const importance = importanceOf(
          { n: group.n, count: group.n * own.estimate },
          { n: others.n, count: others.n * overall.estimate },
          all.n,
        );
        const shares = { group: { ...shareOf(partOf(group)), corrected: own }, others: shareOf(others) };
        return [
          { kind: "group" as const, by, name, label, ...shares, overall, onlyCorrected: true as const, p, importance },
        ];
      })
      .sort((a, b) => b.importance - a.importance);
    return found ?? [];
  });
}

export function withCorrections(findings: RankedData[], estimate: Estimate): RankedData[] {
  const overall = findings.find((finding) => finding.kind === "overall");
  if (overall?.kind !== "overall") return findings;
  const added = hiddenByErrors(findings, estimate, overall.label);
  const isOverruled = (finding: RankedData) =>
    finding.importance <= RANK.noDifference &&
    (finding.kind === "no_difference" || finding.kind === "inconclusive") &&
    added.some(({ by }) => by === finding.by);
  return [
    ...findings.filter((finding) => !isOverruled(finding)).map((finding) => corrected(finding, estimate)),
    ...added,
  ];
}
