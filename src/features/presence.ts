import type { SparseMatrix } from "../math/sparse.ts";
import type { FeatureTargets } from "./feature.ts";

export function classSizes({ classes, labels }: FeatureTargets): Int32Array {
  const sizes = new Int32Array(classes.length);
  for (let row = 0; row < labels.length; row++) sizes[labels[row]]++;
  return sizes;
}

/** How many rows of each class have each column: one row of counts per column. */
export function presenceByClass(
  { rows, columns, offsets, indices }: SparseMatrix,
  targets: FeatureTargets,
): Int32Array {
  const classCount = targets.classes.length;
  const presence = new Int32Array(columns * classCount);
  for (let row = 0; row < rows; row++) {
    const label = targets.labels[row];
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) presence[indices[entry] * classCount + label]++;
  }
  return presence;
}
