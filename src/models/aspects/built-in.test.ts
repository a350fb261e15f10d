import { readFileSync, statSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { marked } from "../../../test/support/aspects.ts";
import { packageFile } from "../../base/package.ts";
import { aspects } from "./built-in.ts";
import { openAspectModel } from "./open.ts";

test.each([
  "sharp [screen +], hopeless [battery -]",
  "the [strap -] broke but the [fabric +] is lovely",
  "the [nurses +] were kind",
  "😀 &amp; <br />The [battery life +] isn't bad at all",
  "Great product, would buy again",
])("%s", (line) => {
  const { text, aspects: expected } = marked(line);
  expect(aspects(text)).toEqual(expected);
});

test("gets most sentences about other products and services wholly right", () => {
  const lines = readFileSync(packageFile("test/fixtures/aspects-other-domains.txt"), "utf8").trim().split("\n");
  const right = lines.map(marked).filter((line) => JSON.stringify(aspects(line.text)) === JSON.stringify(line.aspects));
  expect(right.length / lines.length).toBeGreaterThan(0.75);
});

test("reads a long review sentence by sentence", () => {
  const found = aspects("The food was great. The service was awful!\nLovely decor\n".repeat(500));
  const once = ["food positive", "service negative", "decor positive"];
  expect(found.map(({ term, label }) => `${term} ${label}`)).toEqual(Array(500).fill(once).flat());
});

test("terms are stretches of the text, in order, whatever the text", () => {
  const piece = fc.oneof(
    fc.constantFrom("the screen", " is great", "#BadService", "n't", ". "),
    fc.string({ unit: "binary" }),
  );
  const check = (pieces) => {
    const text = pieces.join("");
    let reached = 0;
    for (const { term, start, end } of aspects(text)) {
      expect(start).toBeGreaterThanOrEqual(reached);
      expect([term, term.length > 0]).toEqual([text.slice(start, end), true]);
      reached = end;
    }
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 150, size: "max" }), check), { seed: 1, numRuns: 40 });
});

test("is small and needs no native module", async () => {
  expect(statSync(packageFile("assets/aspects.tm")).size).toBeLessThan(3e6);
  const model = await openAspectModel();
  expect([model.native, await model.find([""])]).toEqual([false, [[]]]);
});

test("a file that is no aspect model is refused by name", async () => {
  await expect(openAspectModel("missing.tm")).rejects.toThrow('no aspect model "missing.tm"');
  await expect(openAspectModel(packageFile("assets/words.tm"))).rejects.toThrow("finds no aspects");
});
