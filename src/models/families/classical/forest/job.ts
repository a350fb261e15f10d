// Grows the trees of a forest, one per task.
import { Random } from "../../../../math/random.ts";
import type { Job } from "../../fitting/worker-pool.ts";
import { passes, type Trees, TreeWriter } from "../trees/trees.ts";
import { NodeIndex } from "./node-index.ts";
import { type Node, SplitFinder } from "./split-finder.ts";
import type { ForestWork } from "./work.ts";

/** Rows that a test sent away, waiting for their own chain. They lie from `first` to `end` in the row order. */
interface Branch {
  test: number;
  first: number;
  end: number;
  depth: number;
}

class TreeGrower {
  private readonly treeWeights: Float32Array;
  private readonly liveWeights: Float32Array;
  private readonly order: Int32Array;
  private readonly classRows: Int32Array;
  private readonly node: Node;
  private readonly index: NodeIndex;
  private readonly finder: SplitFinder;
  private writer = new TreeWriter();
  /** The leaves of one class are all alike, so each class has a single one. */
  private pureLeaves: number[] = [];

  constructor(private readonly work: ForestWork) {
    const rows = work.labels.length;
    this.treeWeights = new Float32Array(rows);
    this.liveWeights = new Float32Array(rows);
    this.order = new Int32Array(rows);
    this.classRows = new Int32Array(work.classCount);
    this.node = { rows: 0, classWeights: new Float64Array(work.classCount) };
    this.index = new NodeIndex(work.matrix, this.liveWeights);
    this.finder = new SplitFinder(work, this.index, this.liveWeights, this.node);
  }

  grow(task: number): Trees {
    const { treeWeights, order, work } = this;
    const random = new Random(work.seeds[task]);
    const weights = work.fits[Math.floor(task / work.settings.trees)];
    treeWeights.fill(0);
    for (let draw = 0; draw < order.length; draw++) {
      const row = work.settings.bootstrap ? random.below(order.length) : draw;
      treeWeights[row] += weights[row];
    }
    let end = 0;
    for (let row = 0; row < order.length; row++) if (treeWeights[row] > 0) order[end++] = row;
    this.writer = new TreeWriter();
    this.pureLeaves = [];
    const waiting: Branch[] = [];
    const root = this.growChain({ test: -1, first: 0, end, depth: 0 }, waiting, random);
    for (let branch = waiting.pop(); branch; branch = waiting.pop()) {
      this.writer.targets[branch.test] = this.growChain(branch, waiting, random);
    }
    return this.writer.finish(root);
  }

  /** Splits rows off a branch until a leaf is left, and returns the target that leads to it. */
  private growChain({ first, end, depth }: Branch, waiting: Branch[], random: Random): number {
    const { node, finder, writer, order } = this;
    const { maxDepth = Infinity, minLeafRows } = this.work.settings;
    node.rows = 0;
    node.classWeights.fill(0);
    this.classRows.fill(0);
    for (let at = first; at < end; at++) this.count(order[at], 1);
    const start = writer.targets.length;
    let free = first;
    for (let level = depth; level < maxDepth && node.rows >= 2 * minLeafRows && this.onlyClass() < 0; level++) {
      if (level === depth) this.index.build(order, first, end);
      if (!finder.find(random)) break;
      const sent = this.sendAway(free);
      const test = writer.addTest(finder.feature, finder.threshold, 0);
      waiting.push({ test, first: free, end: sent, depth: level + 1 });
      free = sent;
    }
    if (free === first) return this.leaf();
    writer.endChain(this.leaf());
    return start;
  }

  /** Takes a row into the node (1) or out of it (-1). */
  private count(row: number, change: number): void {
    const label = this.work.labels[row];
    this.liveWeights[row] = change > 0 ? this.treeWeights[row] : 0;
    this.node.rows += change;
    this.node.classWeights[label] += change * this.treeWeights[row];
    this.classRows[label] += change;
  }

  /** Lists the rows that pass the split found, from `free` on in the row order. Returns where they end. */
  private sendAway(free: number): number {
    const { feature, threshold } = this.finder;
    const { entries, starts, ends } = this.index;
    const { indices, values } = this.work.matrix.columns;
    let next = free;
    for (let at = starts[feature]; at < ends[feature]; at++) {
      if (!passes(values[entries[at]], threshold)) continue;
      this.order[next++] = indices[entries[at]];
      this.count(indices[entries[at]], -1);
    }
    return next;
  }

  /** The class of all the node's rows, or -1 when they differ. */
  private onlyClass(): number {
    const { classRows, node } = this;
    for (let label = 0; label < classRows.length; label++) if (classRows[label] === node.rows) return label;
    return -1;
  }

  private leaf(): number {
    const label = this.onlyClass();
    if (label >= 0 && this.pureLeaves[label]) return this.pureLeaves[label];
    const weights = this.node.classWeights.map((weight, at) => (this.classRows[at] > 0 ? weight : 0));
    const total = weights.reduce((sum, weight) => sum + weight);
    const leaf = this.writer.addLeaf(weights.map((weight) => weight / total));
    if (label >= 0) this.pureLeaves[label] = leaf;
    return leaf;
  }
}

export const forestJob: Job<ForestWork, Trees> = {
  name: "forest",
  prepare(work) {
    const grower = new TreeGrower(work);
    return (task) => grower.grow(task);
  },
};
