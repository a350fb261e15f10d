import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openModel } from "../src/scoring/open-model.ts";
import { ROOT, scratchFolder, tonemill } from "./support/command.ts";
import { labelledRows } from "./support/labelled.ts";

const folder = scratchFolder();
const run = (...args) => tonemill(args, { cwd: folder });
const STARS = { negative: "1", neutral: "3.0", positive: "5 stars" };
const lines = labelledRows(90).map(({ text, label }) => `${text};${STARS[label]}`);
writeFileSync(join(folder, "reviews.csv"), ["review;rating", ...lines, "no rating given;"].join("\r\n"));

test("a printed recipe trains a model that scores and evaluates", () => {
  writeFileSync(join(folder, "mine.json"), run("recipes", "svm").stdout);
  const map = ["--label-map", "1-2=neg,3=neu,4-5=pos"];
  const trained = run("train", "reviews.csv", "-r", "mine.json", ...map, "-o", "out/model.tm", "--report", "page.html");
  expect(trained.stderr).toMatch(/"1=negative,3=neutral,5=positive".*Left out 1 row with no label/s);
  expect(trained.stdout).toMatch(/Always "\w+"\nAccuracy +\d+\.\d .* 33\.3\n/);
  expect(readFileSync(join(folder, "page.html"), "utf8")).toContain("<svg");

  const scored = tonemill(["score", "-", "-m", "out/model.tm"], { cwd: folder, input: '{"text":"lovely superb"}\n' });
  expect(JSON.parse(scored.stdout).tm_label).toBe("positive");
  const { metrics } = JSON.parse(run("evaluate", "reviews.csv", "-m", "out/model.tm", "--json").stdout);
  expect([metrics.rows, metrics.accuracy > 0.9]).toEqual([90, true]);
});

test("compare and tune print their findings", () => {
  expect(run("compare", "reviews.csv", "-r", "svm,bernoulli-nb").stdout).toMatch(
    /most accurate\n.*significant.*\n\(always/,
  );
  const tuned = run("tune", "reviews.csv", "-r", "svm", "--optimizer", "hho", "--trials", "3", "-o", "tuned.tm");
  expect(tuned.stdout).toMatch(/Search by hho: 3 trials.*\nmodel\.c/);
});

test("an unknown recipe lists the known ones", () => {
  const { status, stderr } = run("train", "reviews.csv", "-r", "svn", "-o", "model.tm");
  expect([status, stderr]).toEqual([2, expect.stringMatching(/"svn".*multinomial-nb/)]);
});

// Never regenerate this file: it stands for the models that users keep.
test("a model stored by version 0.1 still gives its answers", async () => {
  const stored = (name) => join(ROOT, "test/fixtures/models", name);
  const { texts, values } = JSON.parse(readFileSync(stored("0.1-answers.json"), "utf8"));
  const predictions = await (await openModel(stored("0.1.tm"))).predict(texts);
  expect([...predictions.values]).toEqual(values.map((value) => expect.closeTo(value, 4)));
});
