import { expect, test } from "vitest";
import { PairTable } from "./pair-table.ts";
import { Random } from "./random.ts";

test("numbers pairs as a Map does, through growth and a round trip", () => {
  const random = new Random(1);
  const table = new PairTable();
  const expected = new Map();
  const numbers = Array.from({ length: 20_000 }, () => {
    const pair = [random.below(150) - 1, random.below(150)];
    if (!expected.has(`${pair}`)) expected.set(`${pair}`, expected.size);
    return [table.add(...pair), expected.get(`${pair}`)];
  });
  expect(numbers.filter(([given, wanted]) => given !== wanted)).toEqual([]);

  const copy = PairTable.of(table.pairs());
  expect([...expected.keys()].map((key) => copy.find(...key.split(",").map(Number)))).toEqual([...expected.values()]);
  expect(copy.find(3, 150)).toBe(-1);
});
