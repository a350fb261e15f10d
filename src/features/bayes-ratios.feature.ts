// Scales each term by its naive Bayes log-count ratio, as in NB-SVM (Wang and Manning, 2012).
import * as z from "zod";
import type { SparseMatrix } from "../math/sparse.ts";
import type { FeatureTargets, FeatureType } from "./feature.ts";
import { presenceByClass } from "./presence.ts";

const settings = z.strictObject({ smoothing: z.number().positive().default(1) });

/** The size of each column's ratio of one class against the rest, for the class where it is largest. */
function logCountRatios(source: SparseMatrix, targets: FeatureTargets, smoothing: number): Float32Array {
  const classCount = targets.classes.length;
  const presence = presenceByClass(source, targets);
  const classTotals = new Float64Array(classCount);
  for (let at = 0; at < presence.length; at++) classTotals[at % classCount] += presence[at];
  const total = classTotals.reduce((sum, part) => sum + part);
  const padding = smoothing * source.columns;
  const restPerClass = classTotals.map((own) => (total - own + padding) / (own + padding));

  return new Float32Array(source.columns).map((_, column) => {
    let [withTerm, largest] = [0, 1];
    for (let label = 0; label < classCount; label++) withTerm += presence[column * classCount + label];
    for (let label = 0; label < classCount; label++) {
      const own = presence[column * classCount + label];
      const ratio = ((own + smoothing) / (withTerm - own + smoothing)) * restPerClass[label];
      largest = Math.max(largest, ratio, 1 / ratio);
    }
    return Math.log(largest);
  });
}

function scaled(source: SparseMatrix, ratios: Float32Array): SparseMatrix {
  const values = source.values.slice();
  for (let entry = 0; entry < values.length; entry++) values[entry] *= ratios[source.indices[entry]];
  return { ...source, values };
}

export const feature: FeatureType<z.infer<typeof settings>, { ratios: Float32Array }> = {
  settings,
  derived: true,
  native: false,

  async fit(inputs, targets, { smoothing }) {
    const ratios = logCountRatios(inputs.source(), targets, smoothing);
    return { state: { ratios }, matrix: scaled(inputs.source(), ratios) };
  },

  async open({ ratios }) {
    return (inputs) => scaled(inputs.source(), ratios);
  },
};
