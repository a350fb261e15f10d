import type { SparseMatrix } from "../../math/sparse.ts";
import { passes, type Trees } from "./trees.ts";

/** Rows walk a tree together, one bit each, so that the tests they share are read once. */
const BLOCK = 32;

/**
 * Returns a function that sums each row's leaves into `width` scores. Leaves hold `leafWidth` values: either all the
 * scores, or one, and then the trees take the scores in turn.
 */
export function leafSummer(trees: Trees, width: number, leafWidth: number): (matrix: SparseMatrix) => Float32Array {
  const { roots, features, thresholds, targets, leaves } = trees;
  // Only the features that some test reads get a slot. Slot 0 is the one that ends a chain.
  const slotOf = new Int32Array(features.reduce((last, feature) => Math.max(last, feature), -1) + 1);
  let slotCount = 1;
  const slots = new Int32Array(features.length);
  for (let test = 0; test < features.length; test++) {
    if (features[test] < 0) continue;
    slotOf[features[test]] ||= slotCount++;
    slots[test] = slotOf[features[test]];
  }
  const rowsWith = new Int32Array(slotCount).fill(-1, 0, 1);
  const valuesOf = new Float32Array(slotCount * BLOCK);
  const sums = new Float64Array(BLOCK * width);
  const pending = new Int32Array(2 * BLOCK);

  function walk(root: number, block: number, firstScore: number): void {
    pending[0] = root;
    pending[1] = block;
    for (let top = 2; top > 0; ) {
      let rows = pending[--top];
      let test = pending[--top];
      if (test < 0) {
        for (; rows !== 0; rows &= rows - 1) {
          const first = (31 - Math.clz32(rows & -rows)) * width + firstScore;
          for (let at = 0; at < leafWidth; at++) sums[first + at] += leaves[~test + at];
        }
      }
      for (; rows !== 0; test++) {
        while ((rowsWith[slots[test]] & rows) === 0) test++;
        const slot = slots[test];
        let passed = rowsWith[slot] & rows;
        for (let rest = slot === 0 ? 0 : passed; rest !== 0; rest &= rest - 1) {
          const bit = rest & -rest;
          if (!passes(valuesOf[slot * BLOCK + 31 - Math.clz32(bit)], thresholds[test])) passed ^= bit;
        }
        if (passed === 0) continue;
        pending[top++] = targets[test];
        pending[top++] = passed;
        rows ^= passed;
      }
    }
  }

  return ({ rows, offsets, indices, values }) => {
    const scores = new Float32Array(rows * width);
    for (let first = 0; first < rows; first += BLOCK) {
      const count = Math.min(BLOCK, rows - first);
      for (let bit = 0; bit < count; bit++) {
        for (let entry = offsets[first + bit]; entry < offsets[first + bit + 1]; entry++) {
          const slot = indices[entry] < slotOf.length ? slotOf[indices[entry]] : 0;
          if (slot === 0) continue;
          rowsWith[slot] |= 1 << bit;
          valuesOf[slot * BLOCK + bit] = values[entry];
        }
      }
      sums.fill(0);
      const block = (-1 >>> (BLOCK - count)) | 0;
      for (let tree = 0; tree < roots.length; tree++) walk(roots[tree], block, (tree * leafWidth) % width);
      scores.set(sums.subarray(0, count * width), first * width);
      rowsWith.fill(0, 1);
    }
    return scores;
  };
}
