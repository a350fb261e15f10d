import { expect, test } from "vitest";
import { cleanTokens } from "./cleaning.ts";

function cleaned(text, steps) {
  const { vocabulary, ids } = cleanTokens([text], steps);
  expect(new Set(vocabulary).size).toBe(vocabulary.length);
  return Array.from(ids, (id) => vocabulary[id]).join(" ");
}

const POST = "RT @ann: 2 doses of covid19 #VaccinesWork 👍 https://example.org/a#b";

test.each([
  [[], POST, "rt <user> : 2 doses of covid19 vaccines work 👍 <link>"],
  [["drop-links", "drop-mentions", "drop-rt"], POST, ": 2 doses of covid19 vaccines work 👍"],
  [["whole-hashtags"], "#StaySafe, a#WorstDay", "staysafe , a worst day"],
  [["drop-hashtags", "drop-digits", "drop-punctuation"], POST, "rt <user> doses of covid 👍 <link>"],
  [["drop-stop-words"], "It isn't the best", "best"],
  [["drop-stop-words-except-negations"], "It isn't the best", "not best"],
  [["stem"], "running runs happily 😀", "run run happili 😀"],
  [["lemmatize"], "children were better", "child be good"],
  [["tag-pos"], "@ann we will book a book", "<user> we/PRON will/AUX book/VERB a/DET book/NOUN"],
  [["mark-negation"], "good, not good at all. Good", "good , not good_NEG at_NEG all_NEG . good"],
  [["drop-stop-words", "drop-punctuation", "mark-negation", "stem"], "not liking it, liking", "like_NEG like"],
])("%j", (steps, text, tokens) => {
  expect(cleaned(text, steps)).toBe(tokens);
  expect(cleaned(text, steps.toReversed())).toBe(tokens);
});

test("a text that loses every token keeps its row", () => {
  expect([...cleanTokens(["good", "the", "bad"], ["drop-stop-words"]).offsets]).toEqual([0, 1, 1, 2]);
});

test("tags stay on their words after one that the tagger splits", () => {
  expect(cleaned("gonna 👍 , we read the book", ["tag-pos"])).toMatch(/👍 , we\/PRON read\/VERB the\/DET book\/NOUN$/);
});
