import { expect, test } from "vitest";
import { postFilter } from "./filter.ts";

test.each([
  ["flu", "FLU season", true],
  ["flu", "#flu!", true],
  ["flu", "influence, fluent", false],
  ["bird flu", "bird\nflu", true],
  ["c++", "I like C++.", true],
  ["a.c", "abc", false],
  ["caf", "café", false],
  ["don't", "I don’t", true],
  ["ワクチン", "今日ワクチンを打った", true],
  ["covid", "新型covidの", true],
  ["❤️", "love❤you", true],
])("the keyword %j in %j: %s", (keyword, text, found) => {
  expect(postFilter({ keywords: [keyword] })(text, [])).toBe(found);
});
