// The rules before training: one for each k-means cluster of the texts, concluding the classes found in it.
import { columnMoments } from "../../../../features/scaling.ts";
import { argmax } from "../../../../math/probability.ts";
import type { Random } from "../../../../math/random.ts";
import { takeRows } from "../../../../math/sparse.ts";
import { type FuzzyNetwork, standardReadings } from "./network.ts";
import type { MetaFeatures } from "./stacking.ts";

const ROUNDS = 10;
/** The first widths let a text that is one deviation off in every input lose about this much log membership. */
const FIRST_DISTANCE = 3;

/** Lloyd's algorithm, from random rows. A cluster that empties keeps its centre. */
function kMeans(points: Float32Array, width: number, count: number, random: Random) {
  const rows = points.length / width;
  const order = random.permutation(rows);
  const centres = new Float32Array(count * width).map(
    (_, at) => points[order[Math.floor(at / width) % rows] * width + (at % width)],
  );
  const clusterOf = new Int32Array(rows);
  const nearness = new Float64Array(count);
  for (let round = 0; round < ROUNDS; round++) {
    const [sums, sizes] = [new Float64Array(centres.length), new Int32Array(count)];
    for (let row = 0; row < rows; row++) {
      nearness.fill(0);
      for (let at = 0; at < centres.length; at++) {
        nearness[(at / width) | 0] -= (points[row * width + (at % width)] - centres[at]) ** 2;
      }
      const cluster = argmax(nearness);
      clusterOf[row] = cluster;
      sizes[cluster]++;
      for (let at = 0; at < width; at++) sums[cluster * width + at] += points[row * width + at];
    }
    for (let at = 0; at < centres.length; at++) {
      const size = sizes[(at / width) | 0];
      if (size > 0) centres[at] = sums[at] / size;
    }
  }
  return { centres, clusterOf };
}

export function startingNetwork(
  { readings, labels, weights }: MetaFeatures,
  sizes: Pick<FuzzyNetwork, "rules" | "steps" | "classCount">,
  random: Random,
): FuzzyNetwork {
  const { steps, classCount } = sizes;
  const rules = Math.max(sizes.rules, classCount);
  const lastSteps = labels.map((_, row) => (row + 1) * steps - 1);
  const whole = takeRows(readings, lastSteps);
  const moments = columnMoments(whole);
  const { centres, clusterOf } = kMeans(standardReadings(whole, moments), whole.columns, rules, random);
  const counts = new Float32Array(rules * classCount).fill(1);
  for (const [row, label] of labels.entries()) counts[clusterOf[row] * classCount + label] += weights[row];
  const spreads = centres.map(() => Math.log(whole.columns / FIRST_DISTANCE) / 2);
  const first = { centres, spreads, feedback: centres.map(() => 0), consequents: counts.map(Math.log) };
  return { rules, steps, classCount, moments, weights: first };
}
