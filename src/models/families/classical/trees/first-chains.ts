// Most of a walk would go on a tree's first chain, which tests thousands of words that a row lacks. So the row's own
// few words are looked up instead, in the first chains of all trees at once.
import { allocateSparse, type SparseMatrix, transpose } from "../../../../math/sparse.ts";
import { passes, type Trees } from "./trees.ts";

export class FirstChains {
  /** For each tree, the leaf of a row that passes no test. */
  readonly defaults: Int32Array;
  /** After `find`: tree `t` has a place for each row that passes a test, from `firstPlace(t)` to `lastPlace[t]`. */
  readonly lastPlace: Int32Array;
  readonly rowAt: Int32Array;
  /** The earliest test that the row passes. */
  readonly testAt: Int32Array;
  /** A row for each feature, with the trees that test it and their thresholds. */
  private readonly tests: SparseMatrix;
  private readonly testOf: Int32Array;

  constructor(
    { roots, features, thresholds, targets }: Trees,
    columns: number,
    private readonly mostRows: number,
  ) {
    const ends = roots.map((root) => (root < 0 ? root : features.indexOf(-1, root)));
    const count = ends.reduce((sum, end, tree) => sum + end - roots[tree], 0);
    // Here a value is the test's place in its chain.
    const byTree = allocateSparse(roots.length, columns, count);
    for (let tree = 0, entry = 0; tree < roots.length; tree++) {
      for (let test = roots[tree]; test < ends[tree]; test++, entry++) {
        byTree.indices[entry] = features[test];
        byTree.values[entry] = test - roots[tree];
      }
      byTree.offsets[tree + 1] = entry;
    }
    this.defaults = ends.map((end) => (end < 0 ? end : targets[end]));
    this.lastPlace = new Int32Array(roots.length);
    this.rowAt = new Int32Array(this.firstPlace(roots.length));
    for (let tree = 0; tree < roots.length; tree++) this.rowAt[this.firstPlace(tree) - 1] = -1;
    this.testAt = new Int32Array(this.rowAt.length);
    const tests = transpose(byTree);
    this.testOf = tests.indices.map((tree, entry) => roots[tree] + tests.values[entry]);
    this.tests = { ...tests, values: tests.values.map((_, entry) => thresholds[this.testOf[entry]]) };
  }

  /** The place before it holds no row. */
  firstPlace(tree: number): number {
    return tree * (this.mostRows + 1) + 1;
  }

  find({ offsets, indices, values }: SparseMatrix, firstRow: number, endRow: number): void {
    for (let tree = 0; tree < this.lastPlace.length; tree++) this.lastPlace[tree] = this.firstPlace(tree) - 1;
    for (let row = firstRow; row < endRow; row++) {
      for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
        if (indices[entry] < this.tests.rows) this.add(row, indices[entry], values[entry]);
      }
    }
  }

  private add(row: number, feature: number, value: number): void {
    const { lastPlace, rowAt, testAt, testOf } = this;
    const { offsets, indices: trees, values: thresholds } = this.tests;
    for (let entry = offsets[feature], end = offsets[feature + 1]; entry < end; entry++) {
      if (!passes(value, thresholds[entry])) continue;
      // No branches, since neither choice can be foreseen. A mask is -1 for yes and 0 for no.
      const last = lastPlace[trees[entry]];
      const isNew = (rowAt[last] - row) >> 31;
      const gap = testOf[entry] - testAt[last];
      const place = last - isNew;
      testAt[place] = testAt[last] + (gap & (isNew | (gap >> 31)));
      rowAt[place] = row;
      lastPlace[trees[entry]] = place;
    }
  }
}
