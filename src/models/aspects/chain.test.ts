import fc from "fast-check";
import { expect, test } from "vitest";
import { bestTags, expectations } from "./chain.ts";
import { spansOf, tagsOf } from "./spans.ts";

/** Every legal tagging with its score, by brute force. */
function taggings(scores, moves, length) {
  let paths = [{ tags: [], score: 0 }];
  for (let at = 0; at < length; at++) {
    paths = paths.flatMap(({ tags, score }) => {
      const before = tags.at(-1) ?? 0;
      return (before ? [0, 1, 2] : [0, 1]).map((tag) => ({
        tags: [...tags, tag],
        score: score + moves[before * 3 + tag] + scores[at * 3 + tag],
      }));
    });
  }
  return paths;
}

const numbers = (length) => fc.float64Array({ minLength: length, maxLength: length, min: -4, max: 4, noNaN: true });
const forChains = (check) =>
  fc.assert(fc.property(numbers(15), numbers(9), fc.integer({ min: 1, max: 5 }), check), { seed: 1, numRuns: 40 });

test("Viterbi finds the best of all legal taggings", () => {
  forChains((scores, moves, length) => {
    const all = taggings(scores, moves, length);
    const chosen = bestTags(scores, moves, length).join();
    const { score } = all.find(({ tags }) => tags.join() === chosen);
    expect(score).toBeCloseTo(Math.max(...all.map((path) => path.score)), 9);
  });
});

test("forward-backward agrees with summing over all taggings", () => {
  forChains((scores, moves, length) => {
    const all = taggings(scores, moves, length);
    const total = all.reduce((sum, { score }) => sum + Math.exp(score), 0);
    const [chances, counts] = [new Array(length * 3).fill(0), new Array(9).fill(0)];
    for (const { tags, score } of all) {
      tags.forEach((tag, at) => {
        chances[at * 3 + tag] += Math.exp(score) / total;
        counts[(tags[at - 1] ?? 0) * 3 + tag] += Math.exp(score) / total;
      });
    }
    const { tagChances, moveCounts } = expectations(scores, moves, length);
    expect([...tagChances, ...moveCounts]).toEqual([...chances, ...counts].map((value) => expect.closeTo(value, 9)));
  });
});

test("terms that touch stay apart as tags", () => {
  const spans = [
    { first: 0, end: 2 },
    { first: 2, end: 3 },
    { first: 4, end: 5 },
  ];
  expect(spansOf(tagsOf(spans, 5))).toEqual(spans);
});
