import { expect, test } from "vitest";
import { repeat, summaryOf, wordFor } from "../../test/support/summaries.ts";
import { aspectKey } from "./aspect-names.ts";

test.each([
  "taste|Flavors",
  "battery|batteries",
  "cookie|cookies",
  "box|boxes",
  "glass|glasses",
  "price|costs",
  "log-in|sign in",
])("%s are one aspect", (pair) => expect(new Set(pair.split("|").map(aspectKey)).size).toBe(1));

test("a review counts once for an aspect, by the balance of its mentions, under the commonest spelling", () => {
  const says = (...mentions) => ({ aspects: mentions.map(([term, label]) => ({ term, label })) });
  const { aspects } = summaryOf([
    ...repeat(8, () =>
      says(["flavor", "negative"], ["taste", "negative"], ["flavor", "positive"], ["ship", "neutral"]),
    ),
    ...repeat(3, () => says(["Taste", "positive"])),
  ]);
  expect(aspects.shown).toMatchObject([{ name: "flavor", n: 11, counts: { negative: 8, neutral: 0, positive: 3 } }]);
});

test("a word that is nearly always part of a phrase is counted as that phrase", () => {
  const post = (term, text) => (at) => ({ text: `${text} at ${wordFor(at)}`, aspects: [{ term, label: "negative" }] });
  const { aspects } = summaryOf([
    ...repeat(12, post("paper", "out of printer paper")),
    ...repeat(14, post("printer paper", "printer paper is gone")),
    {
      text: "printer paper, no paper",
      aspects: ["printer paper", "paper"].map((term) => ({ term, label: "negative" })),
    },
    ...repeat(11, post("food", "the food is gone")),
  ]);
  expect(aspects.shown.map(({ name, n }) => [name, n])).toEqual([
    ["printer paper", 27],
    ["food", 11],
  ]);
});

test("a post counts once in a merged aspect, whichever of its words and synonyms it has", () => {
  const posts = (count, ...terms) =>
    repeat(count, (at) => ({
      text: `the grocery store at ${wordFor(at)}`,
      aspects: terms.map((term) => ({ term, label: "negative" })),
    }));
  const { aspects } = summaryOf([
    ...posts(12, "store", "grocery"),
    ...posts(5, "store", "supermarket"),
    ...posts(3, "stores", "store hours"),
  ]);
  expect(aspects.shown.map(({ name, n }) => [name, n])).toEqual([
    ["grocery store", 20],
    ["grocery", 12],
  ]);
});
