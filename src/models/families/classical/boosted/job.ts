// Grows one boosted tree per task. Task `t` is for score `t % width`; a round's tasks may run side by side.
import { Random } from "../../../../math/random.ts";
import type { Job } from "../../fitting/worker-pool.ts";
import { type Trees, TreeWriter } from "../trees/trees.ts";
import type { Bins } from "./bins.ts";
import { Histogram } from "./histogram.ts";
import type { BoostedSettings } from "./settings.ts";

export interface BoostedWork {
  settings: BoostedSettings;
  bins: Bins;
  /** Per score: each row's value so far, which its tasks add to. */
  scores: Float32Array[];
  /** Per score: each row's gradient and hessian, set before every round. */
  derivatives: Float32Array[];
  /** One per task. */
  seeds: Int32Array;
}

class BoostedGrower {
  /** One for each depth of nesting, made when first needed. */
  private readonly histograms: Histogram[] = [];
  /** The chain that each row is in, and the leaf value at the end of each chain. */
  private readonly chainOf: Int32Array;
  private chainValues: number[] = [];
  private readonly everyRow: Int32Array;
  private readonly everySide: Int32Array;
  private derivatives: Float32Array;
  private writer = new TreeWriter();

  constructor(private readonly work: BoostedWork) {
    this.chainOf = new Int32Array(work.scores[0].length);
    this.everyRow = this.chainOf.map((_, row) => row);
    this.everySide = work.bins.sideFeatures.map((_, side) => side);
    this.derivatives = work.derivatives[0];
  }

  grow(task: number): Trees {
    const { settings, seeds } = this.work;
    const scores = this.work.scores[task % this.work.scores.length];
    const derivatives = this.work.derivatives[task % this.work.scores.length];
    const random = new Random(seeds[task]);
    // A row left out of this tree has no say in it, but still gets its leaf.
    for (let row = 0; settings.rowShare < 1 && row < scores.length; row++) {
      if (random.uniform() >= settings.rowShare) derivatives[2 * row] = derivatives[2 * row + 1] = 0;
    }
    const isDrawn = () => random.uniform() < settings.featureShare;
    const sides = settings.featureShare < 1 ? this.everySide.filter(isDrawn) : this.everySide;
    this.derivatives = derivatives;
    this.writer = new TreeWriter();
    this.chainValues = [];
    const root = this.growChain(this.everyRow, sides, 0, 0);
    const { chainOf, chainValues } = this;
    for (let row = 0; row < scores.length; row++) scores[row] += chainValues[chainOf[row]];
    return this.writer.finish(root);
  }

  /** Splits rows off until a leaf is left, and returns the target that leads to it. */
  private growChain(rows: Int32Array, sides: Int32Array, depth: number, nesting: number): number {
    const { settings, bins } = this.work;
    const { writer, chainOf, derivatives } = this;
    const chain = this.chainValues.push(0) - 1;
    for (let at = 0; at < rows.length; at++) chainOf[rows[at]] = chain;
    this.histograms[nesting] ??= new Histogram(bins);
    const node = this.histograms[nesting];
    const parent = nesting > 0 ? this.histograms[nesting - 1] : undefined;
    node.total(rows, derivatives);
    if (depth < settings.maxDepth) node.fill(rows, derivatives, sides);
    if (parent) {
      parent.gradient -= node.gradient;
      parent.hessian -= node.hessian;
      if (depth < settings.maxDepth) parent.subtract(node);
    }
    const tests: [feature: number, threshold: number, target: number][] = [];
    for (let level = depth; level < settings.maxDepth && node.findSplit(settings); level++) {
      const { side, bin } = node;
      const sent = this.rowsOfChain(chain, bins.sideOffsets[side], bin + 1);
      const target = this.growChain(sent, node.usableSides, level + 1, nesting + 1);
      tests.push([bins.sideFeatures[side], bins.thresholds[bin], target]);
    }
    const value = Math.fround((-settings.learningRate * node.gradient) / (node.hessian + settings.l2) || 0);
    this.chainValues[chain] = value;
    const leaf = writer.addLeaf([value]);
    if (tests.length === 0) return leaf;
    const [start] = tests.map((test) => writer.addTest(...test));
    writer.endChain(leaf);
    return start;
  }

  private rowsOfChain(chain: number, firstBin: number, endBin: number): Int32Array {
    const { binOffsets, binRows } = this.work.bins;
    const rows = binRows.slice(binOffsets[firstBin], binOffsets[endBin]);
    let count = 0;
    for (let at = 0; at < rows.length; at++) if (this.chainOf[rows[at]] === chain) rows[count++] = rows[at];
    return rows.subarray(0, count);
  }
}

export const boostedTreeJob: Job<BoostedWork, Trees> = {
  name: "boosted",
  prepare(work) {
    const grower = new BoostedGrower(work);
    return (task) => grower.grow(task);
  },
};
