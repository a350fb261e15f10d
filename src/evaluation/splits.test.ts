import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { holdOut, kFold, nestedSubsets, splitByTime } from "./splits.ts";

const rowsOf = (labels, groups = labels.map((_, row) => row)) => ({
  labels: Int32Array.from(labels),
  groups: Int32Array.from(groups),
});
const unbalanced = rowsOf(Array.from({ length: 1000 }, (_, row) => (row < 800 ? 0 : row < 950 ? 1 : 2)));
const classCounts = (rows) => [0, 1, 2].map((label) => rows.filter((row) => unbalanced.labels[row] === label).length);

describe("splits", () => {
  test("keep each class's share", () => {
    expect(classCounts(holdOut(unbalanced, 0.2, 1).test)).toEqual([160, 30, 10]);
    for (const { test } of kFold(unbalanced, 5, 1)) expect(classCounts(test)).toEqual([160, 30, 10]);
  });

  test("follow the seed", () => {
    expect(holdOut(unbalanced, 0.2, 1)).toEqual(holdOut(unbalanced, 0.2, 1));
    expect(holdOut(unbalanced, 0.2, 1)).not.toEqual(holdOut(unbalanced, 0.2, 2));
  });

  test("use every row once and never part a group", () => {
    const row = fc.tuple(fc.nat(2), fc.nat(25));
    fc.assert(
      fc.property(fc.array(row, { minLength: 30, maxLength: 80 }), fc.nat(), (pairs, seed) => {
        const rows = rowsOf(
          pairs.map(([label]) => label),
          pairs.map(([, group]) => group),
        );
        const folds = kFold(rows, 3, seed);
        for (const { train, test } of [holdOut(rows, 0.3, seed), ...folds]) {
          const trained = new Set(train.map((at) => rows.groups[at]));
          expect(test.some((at) => trained.has(rows.groups[at]))).toBe(false);
          expect([...Int32Array.of(...train, ...test).sort()]).toEqual([...pairs.keys()]);
        }
        expect([...Int32Array.from(folds.flatMap(({ test }) => [...test])).sort()]).toEqual([...pairs.keys()]);
      }),
      { seed: 1 },
    );
  });

  test("put a class of two texts on both sides", () => {
    const { test } = holdOut(rowsOf([0, 0, 1, 1]), 0.1, 1);
    expect([...test].map((row) => row >> 1)).toEqual([0, 1]);
  });

  test("refuse more folds than texts", () => {
    expect(() => kFold(rowsOf([0, 1, 0, 1], [0, 1, 0, 1]), 3, 1)).toThrow(/fewer folds/);
  });

  test("by time keep the future, and reposts of the past, out of reach", () => {
    const { train, test } = splitByTime(rowsOf([0, 0, 0, 0, 0, 0], [0, 1, 2, 3, 4, 1]), [5, 1, 2, 3, 3, 6], 0.5);
    expect({ train: [...train], test: [...test] }).toEqual({ train: [1, 2], test: [0, 3, 4] });
    expect(() => splitByTime(rowsOf([0, 1]), [7, 7], 0.5)).toThrow(/split by time/);
  });

  test("for a learning curve are nested", () => {
    const [small, large, all] = nestedSubsets(unbalanced, [0.1, 0.5, 1], 1);
    expect([small, large, all].map(classCounts)).toEqual([
      [80, 15, 5],
      [400, 75, 25],
      [800, 150, 50],
    ]);
    expect(small.every((row) => large.includes(row))).toBe(true);
  });
});
