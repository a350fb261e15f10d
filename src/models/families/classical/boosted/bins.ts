import type { SparseMatrix } from "../../../../math/sparse.ts";
import { byRow, sortedColumns } from "../trees/sorted-columns.ts";
import { thresholdBetween } from "../trees/trees.ts";

/**
 * The matrix with its values grouped into bins. A side is the positive or the negative values of one feature. Its
 * bins run from the far end towards zero, so a split sends away the first few bins of one side. Zeros have no bin.
 */
export interface Bins {
  /** Per side: its feature, and where its bins start. */
  sideFeatures: Int32Array;
  sideOffsets: Int32Array;
  /** Per bin: the threshold that it and the bins before it pass, and where its rows start in `binRows`. */
  thresholds: Float32Array;
  binOffsets: Int32Array;
  binRows: Int32Array;
  /** Per row: where its bins start in `rowBins`. */
  rowOffsets: Int32Array;
  rowBins: Int32Array;
}

/** A side gets a bin for each distinct value, or where there are more than `maxBins`, bins of about equal size. */
export function binMatrix(matrix: SparseMatrix, maxBins: number): Bins {
  const columns = sortedColumns(matrix);
  const { offsets, indices, values } = columns;
  const sideFeatures: number[] = [];
  const sideOffsets = [0];
  const thresholds: number[] = [];
  const binOffsets = [0];
  const binRows = new Int32Array(indices.length);
  const binOfEntry = new Int32Array(indices.length).fill(-1);
  let filled = 0;

  function addSide(feature: number, from: number, length: number, step: number): void {
    const valueAt = (place: number) => (place < length ? values[from + place * step] : 0);
    let distinct = 0;
    for (let place = 0; place < length; place++) if (valueAt(place) !== valueAt(place + 1)) distinct++;
    const rowsPerBin = distinct > maxBins ? length / maxBins : 1;
    for (let place = 0; place < length; place++) {
      binOfEntry[from + place * step] = thresholds.length;
      binRows[filled++] = indices[from + place * step];
      const isFull = filled - binOffsets[thresholds.length] >= rowsPerBin || place === length - 1;
      if (!isFull || valueAt(place) === valueAt(place + 1)) continue;
      thresholds.push(thresholdBetween(valueAt(place + 1), valueAt(place)));
      binOffsets.push(filled);
    }
    sideFeatures.push(feature);
    sideOffsets.push(thresholds.length);
  }

  for (let feature = 0; feature < columns.rows; feature++) {
    const [first, end] = [offsets[feature], offsets[feature + 1]];
    let [negatives, positives] = [0, 0];
    for (let entry = first; entry < end; entry++) {
      if (values[entry] < 0) negatives++;
      if (values[entry] > 0) positives++;
    }
    if (negatives > 0) addSide(feature, first, negatives, 1);
    if (positives > 0) addSide(feature, end - 1, positives, -1);
  }
  return {
    sideFeatures: new Int32Array(sideFeatures),
    sideOffsets: new Int32Array(sideOffsets),
    thresholds: new Float32Array(thresholds),
    binOffsets: new Int32Array(binOffsets),
    binRows,
    rowOffsets: matrix.offsets,
    // A zero that the matrix spells out goes to a spare bin after the last, which nothing reads.
    rowBins: byRow(matrix, columns, (_, entry) => (binOfEntry[entry] < 0 ? thresholds.length : binOfEntry[entry])),
  };
}
