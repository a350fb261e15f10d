import { type SparseMatrix, toDense } from "../../../../math/sparse.ts";
import { logPriors } from "../bayes/tallies.ts";
import type { GramIndex, GramRows } from "./grams.ts";
import type { LanguageModelSettings } from "./settings.ts";

/** The tables have a row per history or n-gram and a column per class. */
export interface Counts<Table> {
  classWeights: Float64Array;
  histories: Table;
  grams: Table;
}

/** Every class's language model. */
export class ClassModels implements Counts<Float64Array> {
  readonly classWeights: Float64Array;
  readonly histories: Float64Array;
  readonly grams: Float64Array;

  /** Starts from the `stored` counts, with room for all that `index` knows. */
  constructor(
    private readonly settings: LanguageModelSettings,
    private readonly index: GramIndex,
    classCount: number,
    stored?: Counts<SparseMatrix>,
  ) {
    this.classWeights = stored?.classWeights.slice() ?? new Float64Array(classCount);
    this.histories = new Float64Array(index.histories.size * classCount);
    this.grams = new Float64Array(index.grams.size * classCount);
    if (!stored) return;
    this.histories.set(toDense(stored.histories));
    this.grams.set(toDense(stored.grams));
  }

  addRows({ offsets, histories, grams }: GramRows, labels: Int32Array, weights: Float32Array): this {
    const { order } = this.settings;
    const width = this.classWeights.length;
    for (let row = 0; row < labels.length; row++) {
      this.classWeights[labels[row]] += weights[row];
      for (let at = offsets[row] * order; at < offsets[row + 1] * order; at++) {
        this.histories[histories[at] * width + labels[row]] += weights[row];
        this.grams[grams[at] * width + labels[row]] += weights[row];
      }
    }
    return this;
  }

  /** Log-probabilities of the chosen rows. A word that no class has seen says nothing about any, and is skipped. */
  score(rows: GramRows, chosen: Int32Array): Float32Array {
    const { order } = this.settings;
    const width = this.classWeights.length;
    const priors = logPriors(this.classWeights);
    const scores = new Float32Array(chosen.length * width);
    const sums = new Float64Array(width);
    chosen.forEach((row, place) => {
      sums.set(priors);
      for (let first = rows.offsets[row] * order; first < rows.offsets[row + 1] * order; first += order) {
        if (!this.isSeen(rows.grams[first])) continue;
        for (let label = 0; label < width; label++) sums[label] += Math.log(this.chance(rows, first, label));
      }
      scores.set(sums, place * width);
    });
    return scores;
  }

  private isSeen(gram: number): boolean {
    const width = this.classWeights.length;
    for (let label = 0; label < width && gram >= 0; label++) if (this.grams[gram * width + label] > 0) return true;
    return false;
  }

  /** Of the word whose numbers start at `first`. */
  private chance({ histories, grams }: GramRows, first: number, label: number): number {
    const { order, smoothing, backOff } = this.settings;
    const width = this.classWeights.length;
    const added = smoothing * this.index.vocabularySize;
    let chance = 1 / this.index.vocabularySize;
    for (let at = backOff ? first : first + order - 1; at < first + order && histories[at] >= 0; at++) {
      const count = grams[at] < 0 ? 0 : this.grams[grams[at] * width + label];
      chance = (count + added * chance) / (this.histories[histories[at] * width + label] + added);
    }
    return chance;
  }
}
