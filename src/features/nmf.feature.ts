// Non-negative matrix factorization of the source, X ≈ W Hᵀ, by coordinate descent on each factor in turn.
import * as z from "zod";
import { Random } from "../math/random.ts";
import { entryCount, fromDense, multiplyDense, type SparseMatrix, transpose } from "../math/sparse.ts";
import type { FeatureType } from "./feature.ts";
import { requireNonNegative, type TopicState, topicCount } from "./topics.ts";

/** Fitting ends when a round moves the factors by less than this share of what the first did. */
const FIT_TOLERANCE = 1e-3;
const ROW_SWEEPS = 100;
const ROW_TOLERANCE = 1e-5;

const settings = z.strictObject({ topics: topicCount, rounds: z.int().positive().default(50) });

function gramOf(factor: Float32Array, width: number): Float64Array {
  const gram = new Float64Array(width * width);
  for (let start = 0; start < factor.length; start += width) {
    for (let first = 0; first < width; first++) {
      const value = factor[start + first];
      if (value === 0) continue;
      for (let second = 0; second < width; second++) gram[first * width + second] += value * factor[start + second];
    }
  }
  return gram;
}

/** Improves each row of `factor` towards the non-negative least-squares fit of `matrix`, and returns how far they moved. */
function descend(
  matrix: SparseMatrix,
  other: Float32Array,
  gram: Float64Array,
  factor: Float32Array,
  sweeps: number,
): number {
  const width = Math.sqrt(gram.length);
  const targets = multiplyDense(matrix, other, width);
  let movedInAll = 0;
  for (let start = 0; start < factor.length; start += width) {
    for (let sweep = 0, firstMove = 0; sweep < sweeps; sweep++) {
      let moved = 0;
      for (let topic = 0; topic < width; topic++) {
        const curvature = gram[topic * width + topic];
        if (curvature === 0) continue;
        let slope = -targets[start + topic];
        for (let at = 0; at < width; at++) slope += gram[topic * width + at] * factor[start + at];
        const value = Math.max(0, factor[start + topic] - slope / curvature);
        moved += Math.abs(value - factor[start + topic]);
        factor[start + topic] = value;
      }
      movedInAll += moved;
      firstMove ||= moved;
      if (moved <= firstMove * ROW_TOLERANCE) break;
    }
  }
  return movedInAll;
}

function projection({ topics, terms }: TopicState): (source: SparseMatrix) => SparseMatrix {
  const gram = gramOf(terms, topics);
  return (source) => {
    const weights = new Float32Array(source.rows * topics);
    descend(source, terms, gram, weights, ROW_SWEEPS);
    return fromDense(weights, topics);
  };
}

export const feature: FeatureType<z.infer<typeof settings>, TopicState> = {
  settings,
  derived: true,
  native: false,

  async fit(inputs, _targets, { topics, rounds }, { seed, onProgress }) {
    const source = requireNonNegative(inputs.source(), "nmf");
    const turned = transpose(source);
    const random = new Random(seed);
    const total = source.values.subarray(0, entryCount(source)).reduce((sum, value) => sum + value, 0);
    const size = Math.sqrt(total / source.rows / source.columns / topics);
    const [weights, terms] = [source.rows, source.columns].map((count) =>
      new Float32Array(count * topics).map(() => random.uniform(0, 2 * size)),
    );
    for (let round = 0, firstMove = 0; round < rounds; round++) {
      onProgress?.({ stage: "Finding NMF topics", done: round, total: rounds });
      const moved =
        descend(source, terms, gramOf(terms, topics), weights, 1) +
        descend(turned, weights, gramOf(weights, topics), terms, 1);
      firstMove ||= moved;
      if (moved <= firstMove * FIT_TOLERANCE) break;
    }
    return { state: { topics, terms }, matrix: projection({ topics, terms })(source) };
  },

  async open(state) {
    const project = projection(state);
    return (inputs) => project(inputs.source());
  },
};
