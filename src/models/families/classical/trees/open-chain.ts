import type { SparseMatrix } from "../../../../math/sparse.ts";
import { passes, type Trees } from "./trees.ts";

const NONE = 2 ** 30 - 1;

/** One chain at a time, indexed by feature for all the rows that reach it. A row then costs only its own entries. */
export class OpenChain {
  private start = 0;
  private end = 0;
  /** By feature, and then from each test to the next that reads the same feature. */
  private readonly firstTest: Int32Array;
  private readonly nextTest: Int32Array;

  constructor(
    private readonly trees: Trees,
    columns: number,
  ) {
    this.firstTest = new Int32Array(columns).fill(NONE);
    this.nextTest = new Int32Array(trees.features.length);
  }

  open(start: number): void {
    const { firstTest, nextTest } = this;
    const { features } = this.trees;
    for (let test = this.start; test < this.end; test++) firstTest[features[test]] = NONE;
    let end = start;
    while (features[end] >= 0) end++;
    for (let test = end - 1; test >= start; test--) {
      nextTest[test - start] = firstTest[features[test]];
      firstTest[features[test]] = test;
    }
    this.start = start;
    this.end = end;
  }

  earliestPassed({ offsets, indices, values }: SparseMatrix, row: number): number {
    const { firstTest, nextTest, start } = this;
    const { thresholds } = this.trees;
    let earliest = this.end;
    for (let entry = offsets[row], end = offsets[row + 1]; entry < end; entry++) {
      let test = indices[entry] < firstTest.length ? firstTest[indices[entry]] : NONE;
      for (; test < earliest; test = nextTest[test - start])
        if (passes(values[entry], thresholds[test])) earliest = test;
    }
    return earliest;
  }
}
