// The stored form of decision trees, for forests and boosting alike.
//
// On sparse data a split sends a few rows away and leaves the rest, so a tree is kept as chains. A chain is a run of
// neighbouring tests: a row that passes one jumps to its target, and any other row, always including one that lacks
// the feature, goes on to the next. The last test of a chain takes every row.

export interface Trees {
  /** Where each tree starts, as a target. */
  roots: Int32Array;
  /** Per test. The last test of a chain has the feature -1. */
  features: Int32Array;
  /** A value passes when it lies at the threshold or beyond it, seen from zero. */
  thresholds: Float32Array;
  /** The first test of another chain, or for a leaf `~position` of its values in `leaves`. */
  targets: Int32Array;
  leaves: Float32Array;
}

export const passes = (value: number, threshold: number) => (threshold > 0 ? value >= threshold : value <= threshold);

/** A threshold that `outer` passes and `inner`, its neighbour on the side of zero, does not. */
export function thresholdBetween(inner: number, outer: number): number {
  const middle = Math.fround((inner + outer) / 2);
  return middle === inner ? outer : middle;
}

/** Collects one tree. The tests of a chain must be added one straight after another. */
export class TreeWriter {
  private readonly features: number[] = [];
  private readonly thresholds: number[] = [];
  readonly targets: number[] = [];
  private readonly leaves: number[] = [];

  /** Returns the test's position. */
  addTest(feature: number, threshold: number, target: number): number {
    this.features.push(feature);
    this.thresholds.push(threshold);
    return this.targets.push(target) - 1;
  }

  endChain(target: number): void {
    this.addTest(-1, 1, target);
  }

  /** Returns the leaf as a target. */
  addLeaf(values: Iterable<number>): number {
    const target = ~this.leaves.length;
    this.leaves.push(...values);
    return target;
  }

  finish(root: number): Trees {
    return {
      roots: Int32Array.of(root),
      features: new Int32Array(this.features),
      thresholds: new Float32Array(this.thresholds),
      targets: new Int32Array(this.targets),
      leaves: new Float32Array(this.leaves),
    };
  }
}

export function joinTrees(parts: readonly Trees[]): Trees {
  const total = (key: keyof Trees) => parts.reduce((sum, part) => sum + part[key].length, 0);
  const joined: Trees = {
    roots: new Int32Array(total("roots")),
    features: new Int32Array(total("features")),
    thresholds: new Float32Array(total("features")),
    targets: new Int32Array(total("features")),
    leaves: new Float32Array(total("leaves")),
  };
  let [roots, tests, leaves] = [0, 0, 0];
  const shift = (target: number) => (target < 0 ? target - leaves : target + tests);
  for (const part of parts) {
    joined.roots.set(part.roots.map(shift), roots);
    joined.features.set(part.features, tests);
    joined.thresholds.set(part.thresholds, tests);
    joined.targets.set(part.targets.map(shift), tests);
    joined.leaves.set(part.leaves, leaves);
    roots += part.roots.length;
    tests += part.features.length;
    leaves += part.leaves.length;
  }
  return joined;
}
