import { expect, test } from "vitest";
import { duplicateGroups } from "../text/duplicates.ts";
import { SeenTexts } from "./seen-texts.ts";

const long = "The clinic on Station Road has run out of tests again, and nobody can say when more will arrive";

/** By the splits, and by dropping duplicates in either order. */
function verdicts(texts) {
  const streamed = [texts, texts.toReversed()].map(([first, second]) => {
    const seen = new SeenTexts();
    return !seen.add(first) && seen.add(second);
  });
  return [duplicateGroups(texts)[1] === 0, ...streamed];
}

test.each([
  ["Masks work!", "RT @who_news: masks  work https://t.co/x1"],
  ["Masks work www.example.org/a1", "Masks work WWW.example.org/b2"],
  ["Masks work pic.twitter.com/a1", "Masks work bit.ly/b2"],
  ["@ann Ça va très bien", "@bob ÇA VA TRÈS BIEN."],
  ["it’s fine", "it's fine"],
  ["Tea &amp; cake", "Tea & cake"],
  [long, `RT @ann: ${long.slice(0, 80)}… https://t.co/x1`],
])("%s is a copy of %s", (...texts) => expect(verdicts(texts)).toEqual([true, true, true]));

test.each([
  ["masks work", "masks do not work"],
  ["😀", "😡"],
  ["again :)", "again :("],
  ["+1", "-1"],
  ["很好", "不好"],
  ["rtx is good", "x is good"],
  ["https://t.co/x1", "https://t.co/x2"],
  [long, `${long}, which is a disgrace`],
])("%s differs from %s", (...texts) => expect(verdicts(texts)).toEqual([false, false, false]));
