import type { SparseMatrix } from "../../../../math/sparse.ts";
import { FirstChains } from "./first-chains.ts";
import { OpenChain } from "./open-chain.ts";
import type { Trees } from "./trees.ts";

/** Rows go through one tree after another in blocks, which keeps both the tree and the rows in the cache. */
const BLOCK = 8192;
const MOST_PLACES = 1 << 21;

/** Sums each row's leaves. */
export class Walker {
  private readonly block: number;
  private readonly firstChains: FirstChains;
  /** The scores of a row that passes no test. Others are reckoned from these, so a tree they miss costs nothing. */
  private readonly base: Float64Array;
  private readonly sums: Float64Array;
  private readonly chain: OpenChain;
  /** The chains that rows wait at, each with a linked list of those rows, numbered from 1. */
  private readonly pending: number[] = [];
  private readonly firstWaiting: Int32Array;
  private readonly nextWaiting: Int32Array;

  /** Leaves hold `leafWidth` values: either all the `width` scores, or one, and then the trees take the scores in turn. */
  constructor(
    private readonly trees: Trees,
    private readonly width: number,
    private readonly leafWidth: number,
  ) {
    const { features, roots, leaves } = trees;
    let columns = 0;
    for (let test = 0; test < features.length; test++) columns = Math.max(columns, features[test] + 1);
    this.block = Math.min(BLOCK, Math.ceil(MOST_PLACES / roots.length));
    this.firstChains = new FirstChains(trees, columns, this.block);
    this.chain = new OpenChain(trees, columns);
    this.firstWaiting = new Int32Array(features.length);
    this.nextWaiting = new Int32Array(this.block);
    this.sums = new Float64Array(this.block * width);
    this.base = new Float64Array(width);
    this.firstChains.defaults.forEach((leaf, tree) => {
      for (let at = 0; at < leafWidth; at++) this.base[(tree * leafWidth + at) % width] += leaves[~leaf + at];
    });
  }

  /** Row-major. */
  sumLeaves(matrix: SparseMatrix): Float32Array {
    const { block, width, sums, base } = this;
    const scores = new Float32Array(matrix.rows * width);
    for (let first = 0; first < matrix.rows; first += block) {
      const count = Math.min(block, matrix.rows - first);
      this.firstChains.find(matrix, first, first + count);
      sums.fill(0, 0, count * width);
      for (let tree = 0; tree < this.trees.roots.length; tree++) this.addTree(tree, matrix, first);
      for (let at = 0; at < count * width; at++) scores[first * width + at] = base[at % width] + sums[at];
    }
    return scores;
  }

  private addTree(tree: number, matrix: SparseMatrix, firstRow: number): void {
    const { firstChains, pending, firstWaiting, nextWaiting } = this;
    const { rowAt, testAt, lastPlace } = firstChains;
    for (let place = firstChains.firstPlace(tree); place <= lastPlace[tree]; place++) {
      this.send(rowAt[place] - firstRow, testAt[place], tree);
    }
    for (let chain = pending.pop(); chain !== undefined; chain = pending.pop()) {
      this.chain.open(chain);
      for (let row = firstWaiting[chain] - 1; row >= 0; ) {
        const next = nextWaiting[row] - 1;
        this.send(row, this.chain.earliestPassed(matrix, firstRow + row), tree);
        row = next;
      }
      firstWaiting[chain] = 0;
    }
  }

  /** Takes a row of the block to the target of a test that it passed. */
  private send(row: number, test: number, tree: number): void {
    const { sums, width, leafWidth, firstWaiting } = this;
    const { targets, leaves } = this.trees;
    const target = targets[test];
    if (target >= 0) {
      if (firstWaiting[target] === 0) this.pending.push(target);
      this.nextWaiting[row] = firstWaiting[target];
      firstWaiting[target] = row + 1;
      return;
    }
    const score = row * width + (leafWidth === width ? 0 : tree % width);
    const usual = this.firstChains.defaults[tree];
    for (let at = 0; at < leafWidth; at++) sums[score + at] += leaves[~target + at] - leaves[~usual + at];
  }
}
