import { join } from "node:path";
import { expect, test } from "vitest";
import { dataFolder } from "../../scripts/data-sets.ts";
import { evaluate } from "../../src/commands/evaluate.ts";

test.each([
  ["restaurants", 0.8, 0.78],
  ["laptops", 0.7, 0.69],
])("the built-in aspect model on SemEval-2014 %s", async (domain, f1, accuracy) => {
  const { extraction, metrics } = await evaluate(join(dataFolder(), `semeval14-${domain}`, "test.jsonl"));
  expect(extraction.terms.f1).toBeGreaterThanOrEqual(f1);
  expect(metrics.accuracy).toBeGreaterThanOrEqual(accuracy);
});
