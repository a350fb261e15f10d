import { formatCount, formatList } from "../base/wording.ts";
import { byComplaints } from "../findings/ranking.ts";
import type { Group } from "../findings/summary-format.ts";

const NAMED = 5;

/** A sentence for the report and the terminal. Undefined when no aspect has a negative mention. */
export function leadingComplaints(aspects: readonly Group[]): string | undefined {
  const named = byComplaints(aspects)
    .slice(0, NAMED)
    .map(({ name, counts }) => `“${name}” (${formatCount(counts.negative)})`);
  return named.length > 0 ? `The most complaints were about ${formatList(named)}.` : undefined;
}
