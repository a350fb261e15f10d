// ROC and precision-recall curves for one class against the rest.

export interface CurvePoint {
  /** Also the true positive rate. */
  recall: number;
  falsePositiveRate: number;
  precision: number;
}

export interface Curve {
  rocAuc: number;
  averagePrecision: number;
  /** From the highest threshold down, thinned for drawing. The areas use every threshold. */
  points: CurvePoint[];
}

/** The least move along the ROC curve between two kept points. */
const POINT_SPACING = 0.02;

/** Takes the scores of the rows in and out of the class, and sorts both in place. Undefined if either is empty. */
export function rankingCurve(positives: Float32Array, negatives: Float32Array): Curve | undefined {
  if (positives.length === 0 || negatives.length === 0) return undefined;
  positives.sort().reverse();
  negatives.sort().reverse();
  const curve: Curve = { rocAuc: 0, averagePrecision: 0, points: [{ recall: 0, falsePositiveRate: 0, precision: 1 }] };
  let [hits, alarms, lastRecall, lastRate, keptAt] = [0, 0, 0, 0, 0];
  while (hits < positives.length || alarms < negatives.length) {
    const positiveLeads = alarms === negatives.length || positives[hits] > negatives[alarms];
    const threshold = positiveLeads ? positives[hits++] : negatives[alarms++];
    while (positives[hits] === threshold) hits++;
    while (negatives[alarms] === threshold) alarms++;
    const recall = hits / positives.length;
    const falsePositiveRate = alarms / negatives.length;
    const precision = hits / (hits + alarms);
    curve.rocAuc += ((falsePositiveRate - lastRate) * (recall + lastRecall)) / 2;
    curve.averagePrecision += (recall - lastRecall) * precision;
    lastRecall = recall;
    lastRate = falsePositiveRate;
    const travelled = recall + falsePositiveRate;
    if (travelled - keptAt >= POINT_SPACING || travelled === 2) {
      curve.points.push({ recall, falsePositiveRate, precision });
      keptAt = travelled;
    }
  }
  return curve;
}
