// Finds the split with the greatest fall in Gini impurity, among features drawn as scikit-learn draws them.
import { binomial } from "../../../../math/binomial.ts";
import type { Random } from "../../../../math/random.ts";
import { passes, thresholdBetween } from "../trees/trees.ts";
import type { NodeIndex } from "./node-index.ts";
import type { ForestWork } from "./work.ts";

/** The rows still in a chain. */
export interface Node {
  rows: number;
  classWeights: Float64Array;
}

export class SplitFinder {
  /** The split found. */
  feature = -1;
  threshold = 0;
  /** Its fall in impurity times the node's weight. */
  private gain = 0;
  private weight = 0;
  private squaredWeights = 0;
  private readonly leaving: Float64Array;

  constructor(
    private readonly work: ForestWork,
    private readonly index: NodeIndex,
    private readonly liveWeights: Float32Array,
    private readonly node: Node,
  ) {
    this.leaving = new Float64Array(work.classCount);
  }

  /** Whether the node can be split. Draws `featuresPerSplit` of all features, and more until one gives a split. */
  find(random: Random): boolean {
    const { index } = this;
    const { features, weightBounds } = index;
    const allFeatures = this.work.matrix.columns.rows;
    this.weight = this.squaredWeights = 0;
    for (const weight of this.node.classWeights) {
      this.weight += weight;
      this.squaredWeights += weight * weight;
    }
    this.feature = -1;
    this.gain = -Infinity;
    const drawsAll = this.work.featuresPerSplit >= allFeatures;
    // Most features are absent from the node. Only the number of draws that would hit a present one is needed.
    const draws = drawsAll ? Infinity : binomial(random, this.work.featuresPerSplit, index.featureCount / allFeatures);
    for (let drawn = 0, tried = 0; tried < index.featureCount && (drawn < draws || this.feature < 0); drawn++) {
      const place = drawsAll ? tried : tried + random.below(index.featureCount - tried);
      const feature = features[place];
      features[place] = features[tried];
      features[tried++] = feature;
      // No split gains more than twice the weight that it sends away, which rules out most rare words unread.
      if (2 * weightBounds[feature] <= this.gain) continue;
      if (!this.tryFeature(feature, random)) features[--tried] = features[--index.featureCount];
    }
    return this.feature >= 0;
  }

  /** Returns false when the feature can never split this chain again. */
  private tryFeature(feature: number, random: Random): boolean {
    const { index } = this;
    const { values } = this.work.matrix.columns;
    index.refresh(feature);
    const first = index.starts[feature];
    const last = index.ends[feature] - 1;
    if (last - first + 1 < this.work.settings.minLeafRows) return false;
    const hasZeros = last - first + 1 < this.node.rows;
    const lowest = hasZeros ? Math.min(0, values[index.entries[first]]) : values[index.entries[first]];
    const highest = hasZeros ? Math.max(0, values[index.entries[last]]) : values[index.entries[last]];
    if (lowest === highest) return false;
    const cut = this.work.settings.thresholds === "random" ? Math.fround(random.uniform(highest, lowest)) : 0;
    if (highest > 0 && cut >= 0) this.scan(feature, last, first - 1, cut);
    if (lowest < 0 && cut <= 0) this.scan(feature, first, last + 1, cut);
    return true;
  }

  /** Walks a column from one end towards zero, trying each threshold on the way, or only `cut` when it is not 0. */
  private scan(feature: number, from: number, to: number, cut: number): void {
    const { leaving, liveWeights } = this;
    const { entries } = this.index;
    const { classWeights, rows } = this.node;
    const { labels, settings } = this.work;
    const { indices, values } = this.work.matrix.columns;
    const step = from < to ? 1 : -1;
    for (let label = 0; label < leaving.length; label++) leaving[label] = 0;
    // The sums of squared class weights on both sides follow from these, whatever the number of classes.
    let weight = 0;
    let squares = 0;
    let products = 0;
    let value = values[entries[from]];
    for (let at = from, count = 1; value * step < 0; count++) {
      const row = indices[entries[at]];
      const rowWeight = liveWeights[row];
      const label = labels[row];
      weight += rowWeight;
      squares += rowWeight * (2 * leaving[label] + rowWeight);
      products += rowWeight * classWeights[label];
      leaving[label] += rowWeight;
      at += step;
      const outer = value;
      value = at === to || values[entries[at]] * step > 0 ? 0 : values[entries[at]];
      if (value === outer || (cut !== 0 && passes(value, cut))) continue;
      if (count >= settings.minLeafRows && rows - count >= settings.minLeafRows) {
        const staying = (this.squaredWeights - 2 * products + squares) / (this.weight - weight);
        const gain = squares / weight + staying - this.squaredWeights / this.weight;
        if (gain > this.gain) {
          this.gain = gain;
          this.feature = feature;
          this.threshold = cut || thresholdBetween(value, outer);
        }
      }
      if (cut !== 0) return;
    }
  }
}
