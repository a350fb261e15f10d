import { expect, test } from "vitest";
import { measureExtraction } from "./aspects.ts";

const term = (start, end, label) => ({ start, end, label });

test("a term counts only in its own text, with both ends right", () => {
  const marked = [[term(0, 4, "good"), term(9, 15, "bad")], [term(2, 6, "good"), term(8, 9, "conflict")], []];
  const found = [
    [term(0, 4, "good"), term(9, 14, "bad")],
    [term(2, 6, "bad"), term(8, 9, "bad")],
    [term(0, 4, "good")],
  ];
  const { terms, termsWithPolarity } = measureExtraction(marked, found, ["bad", "good"], 1);
  expect(terms).toMatchObject({ marked: 4, found: 5, precision: 3 / 5, recall: 3 / 4, f1: 6 / 9 });
  expect(terms.interval.low).toBeLessThan(terms.f1);
  expect(termsWithPolarity).toMatchObject({ marked: 3, found: 4, precision: 1 / 4, recall: 1 / 3 });
});
