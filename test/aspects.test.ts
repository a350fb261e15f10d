import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { contrasts } from "./support/aspects.ts";
import { scratchFolder, tonemill } from "./support/command.ts";

const folder = scratchFolder();
const [data, model] = ["aspects.jsonl", "own.tm"].map((name) => join(folder, name));
const renamed = { positive: "praise", negative: "complaint" };
const rows = contrasts().map(({ text, aspects }) => ({
  text,
  aspects: aspects.map((aspect) => ({ ...aspect, label: renamed[aspect.label] })),
}));
writeFileSync(data, rows.map((row) => JSON.stringify(row)).join("\n"));

function json(...args) {
  const { status, stdout, stderr } = tonemill(args);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

test("a model trained on aspect data is measured, and scores with its own labels", () => {
  const trained = json("train", data, "-o", model, "--json");
  expect(trained.recipe.name).toBe("aspect-tagger");
  expect(trained.extraction.terms).toMatchObject({ marked: 24, f1: 1 });
  expect(json("evaluate", data, "--model", model, "--json").metrics).toMatchObject({ rows: 120, accuracy: 1 });

  const input = join(folder, "one.jsonl");
  writeFileSync(input, JSON.stringify({ text: rows[0].text }));
  expect(json("score", input, "--aspects", model).tm_aspects).toEqual(rows[0].aspects);
});

test.each([
  [["evaluate", data], /Rename the data's "complaint", "praise"/],
  [["train", data, "-o", model, "--learning-curve"], /--learning-curve does not apply to aspect data/],
])("%j is refused", (args, message) => {
  expect(tonemill(args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
