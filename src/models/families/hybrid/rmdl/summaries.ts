// Sets the map step's vectors side by side. Each is centred and given a total variance of 1, so that ResNet's 2,048
// values have no more say than the three counts of aspects.
import { sum } from "../../../../math/sum.ts";
import type { Matrix } from "../../../../tensor/matrices.ts";

/** Plain data: one entry per summary. */
export type Joining = { means: Float32Array; scale: number }[];

export function fitJoining(summaries: readonly Matrix[]): Joining {
  return summaries.map(({ data, shape: [rows, columns] }) => {
    const means = new Float64Array(columns);
    for (let at = 0; at < data.length; at++) means[at % columns] += data[at] / rows;
    let variance = 0;
    for (let at = 0; at < data.length; at++) variance += (data[at] - means[at % columns]) ** 2 / rows;
    return { means: Float32Array.from(means), scale: variance > 1e-12 ? 1 / Math.sqrt(variance) : 0 };
  });
}

export const joinedWidth = (joining: Joining) => sum(joining.map(({ means }) => means.length));

export function joinSummaries(summaries: readonly Matrix[], joining: Joining): Float32Array {
  const [rows] = summaries[0].shape;
  const joined = new Float32Array(rows * joinedWidth(joining));
  for (let row = 0, next = 0; row < rows; row++) {
    joining.forEach(({ means, scale }, part) => {
      const { data } = summaries[part];
      for (let at = 0; at < means.length; at++) joined[next++] = (data[row * means.length + at] - means[at]) * scale;
    });
  }
  return joined;
}
