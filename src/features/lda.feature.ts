// Latent Dirichlet allocation by batch variational Bayes. Both priors are 1 / topics, as in scikit-learn.
import * as z from "zod";
import { Random } from "../math/random.ts";
import { fromDense, type SparseMatrix } from "../math/sparse.ts";
import type { FeatureType } from "./feature.ts";
import { requireNonNegative, type TopicState, topicCount } from "./topics.ts";

const ROW_ROUNDS = 100;
/** A text's topic counts have settled when they change by less than this on average. */
const ROW_TOLERANCE = 1e-3;
const TINY = 1e-100;

const settings = z.strictObject({ topics: topicCount, rounds: z.int().positive().default(10) });

function digamma(value: number): number {
  let [x, shift] = [value, 0];
  for (; x < 6; x++) shift -= 1 / x;
  const square = 1 / (x * x);
  return shift + Math.log(x) - 0.5 / x - square * (1 / 12 - square * (1 / 120 - square / 252));
}

/** exp E[ln p(term | topic)]. */
function termChances({ topics, terms }: TopicState): Float64Array {
  const totals = new Float64Array(topics);
  for (let at = 0; at < terms.length; at++) totals[at % topics] += terms[at];
  const norms = totals.map(digamma);
  return new Float64Array(terms).map((count, at) => Math.exp(digamma(count) - norms[at % topics]));
}

/** Each text's topic shares. With `termCounts`, also adds to it how often each topic gave each term. */
function infer(source: SparseMatrix, chances: Float64Array, topics: number, termCounts?: Float32Array): SparseMatrix {
  const { rows, offsets, indices, values } = source;
  const shares = new Float32Array(rows * topics);
  const [counts, topicChances, pulls] = [0, 1, 2].map(() => new Float64Array(topics));
  /** The entry's count over the chance of its term under the text's topics. */
  const surprise = (entry: number) => {
    let chance = TINY;
    for (let topic = 0; topic < topics; topic++)
      chance += topicChances[topic] * chances[indices[entry] * topics + topic];
    return values[entry] / chance;
  };

  for (let row = 0; row < rows; row++) {
    counts.fill(1);
    topicChances.fill(1);
    for (let round = 0, change = topics; round < ROW_ROUNDS && change >= ROW_TOLERANCE * topics; round++) {
      pulls.fill(0);
      for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
        const weight = surprise(entry);
        for (let topic = 0; topic < topics; topic++) pulls[topic] += weight * chances[indices[entry] * topics + topic];
      }
      change = 0;
      for (let topic = 0; topic < topics; topic++) {
        const count = 1 / topics + topicChances[topic] * pulls[topic];
        if (count === counts[topic]) continue;
        change += Math.abs(count - counts[topic]);
        counts[topic] = count;
        // The Dirichlet's normalizer is the same for every topic, and cancels.
        topicChances[topic] = Math.exp(digamma(count) - digamma(1));
      }
    }
    const total = counts.reduce((sum, count) => sum + count);
    for (let topic = 0; topic < topics; topic++) shares[row * topics + topic] = counts[topic] / total;
    for (let entry = offsets[row]; termCounts && entry < offsets[row + 1]; entry++) {
      const [weight, start] = [surprise(entry), indices[entry] * topics];
      for (let topic = 0; topic < topics; topic++) {
        termCounts[start + topic] += weight * topicChances[topic] * chances[start + topic];
      }
    }
  }
  return fromDense(shares, topics);
}

export const feature: FeatureType<z.infer<typeof settings>, TopicState> = {
  settings,
  derived: true,
  native: false,

  async fit(inputs, _targets, { topics, rounds }, { seed, onProgress }) {
    const source = requireNonNegative(inputs.source(), "lda");
    const random = new Random(seed);
    const state = { topics, terms: new Float32Array(source.columns * topics).map(() => random.uniform(0.8, 1.2)) };
    for (let round = 0; round < rounds; round++) {
      onProgress?.({ stage: "Finding LDA topics", done: round, total: rounds });
      const chances = termChances(state);
      infer(source, chances, topics, state.terms.fill(1 / topics));
    }
    return { state, matrix: infer(source, termChances(state), topics) };
  },

  async open(state) {
    const chances = termChances(state);
    return (inputs) => infer(inputs.source(), chances, state.topics);
  },
};
