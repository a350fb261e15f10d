// What the terminal and the report both say about corrected shares.

import { formatCount, formatPercent, plural } from "../base/wording.ts";
import type { Estimate, Interval } from "../findings/estimate-format.ts";

export function formatRange({ low, high }: Interval): string {
  return `${(low * 100).toFixed(1)} to ${(high * 100).toFixed(1)}`;
}

export function formatInterval(interval: Interval): string {
  return `${formatPercent(interval.estimate)} (${formatRange(interval)})`;
}

export function describeCoverage({ rows, sample }: Estimate): string {
  const unscored = rows.unscored > 0 ? `, not the ${formatCount(rows.unscored)} unscored` : "";
  const blank =
    sample.blank > 0
      ? ` Of the ${formatCount(sample.rows)} drawn, ${formatCount(sample.blank)} ${sample.blank === 1 ? "is" : "are"} blank and left out, which is sound only if they were not skipped for being hard to judge.`
      : "";
  return `The shares cover the ${plural(rows.scored, "scored row")}${unscored}, and rest on ${plural(sample.labelled, "labelled row")}.${blank}`;
}

export function describeModelError({ model: { accuracy } }: Estimate): string {
  return accuracy
    ? `The model gives the same answer as the labels for ${formatInterval(accuracy)} of these posts.`
    : "";
}

export function describeAgreement({ agreement, sample }: Estimate): string {
  if (!agreement) return "";
  const { coders, rows, observed, alpha, pairs } = agreement;
  const kappa = pairs.length === 1 ? pairs[0].kappa : undefined;
  const measures = [
    alpha !== undefined && `Krippendorff's alpha ${alpha.toFixed(2)}`,
    kappa !== undefined && `Cohen's kappa ${kappa.toFixed(2)}`,
  ].filter(Boolean);
  const ties =
    sample.ties > 0
      ? ` On ${plural(sample.ties, "row")} they were evenly split, and the first coder's answer stands.`
      : "";
  return `The ${coders.length} coders agree ${formatPercent(observed)} of the time on the ${plural(rows, "row")} they share${measures.length > 0 ? ` (${measures.join(", ")})` : ""}.${ties}`;
}
