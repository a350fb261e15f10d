import { expect, it } from "vitest";
import { Random } from "../math/random.ts";
import { samplePosts, withPassages } from "./sample.ts";

it("draws the same posts within its budget, whatever their order, batches and repeats", async () => {
  for (let seed = 0; seed < 20; seed++) {
    const random = new Random(seed);
    const texts = Array.from({ length: 300 }, (_, at) => `post ${at} ${"x".repeat(random.below(200))}`);
    const sample = await samplePosts([texts], 3000, seed);
    const again = random.shuffle([...texts, ...texts, "", "👍"]);
    expect(await samplePosts([again.slice(0, 7), again.slice(7)], 3000, seed)).toEqual(sample);
    expect(sample.whole).toBe(false);
    expect(sample.posts.join("").length).toBeGreaterThan(2000);
    expect(sample.posts.join("").length).toBeLessThan(3000);
  }
});

it("knows when it holds every post", async () => {
  expect(await samplePosts([["one", "one", " "]], 100, 1)).toEqual({ posts: ["one"], whole: true });
});

it.each([
  ["The soup was great but the waiter was rude. Awful!", ["The soup was great", "but the waiter was rude. Awful!"]],
  ["Small but sturdy", ["Small but sturdy"]],
  ["@shop No #bread left &amp; no milk. #virus #lockdown https://t.co/x", ["No bread left & no milk."]],
  ["#panic #buying", ["panic buying"]],
  ["送货太慢了。价格很便宜。", ["送货太慢了。", "价格很便宜。"]],
])("cuts %j into passages", (post, texts) => {
  expect(withPassages({ posts: [post], whole: true }).passages.map(({ text }) => text)).toEqual(texts);
});
