function entropy(labels: readonly unknown[]): number {
  const counts = new Map<unknown, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return [...counts.values()].reduce(
    (total, count) => total - (count / labels.length) * Math.log(count / labels.length),
    0,
  );
}

/** How far two groupings of the same items agree, from 0 to 1: their mutual information over their mean entropy. */
export function normalizedMutualInformation(a: readonly unknown[], b: readonly unknown[]): number {
  const apart = entropy(a) + entropy(b);
  const together = entropy(a.map((label, at) => JSON.stringify([label, b[at]])));
  return apart ? (2 * (apart - together)) / apart : 1;
}
