import { expect, test } from "vitest";
import { explainByOmission } from "./omission.ts";
import { openScorer } from "./scorer.ts";

test.each(["vader", "sentiment"])("leaving words out finds the one that decided %s's label", async (model) => {
  const scorer = await openScorer({ model });
  const weights = await explainByOmission(scorer, "The hotel room was horrible on Monday");
  expect(weights.sort((a, b) => b.weight - a.weight)[0]).toMatchObject({ word: "horrible", start: 19, end: 27 });
  expect(await explainByOmission(scorer, "")).toEqual([]);
});
