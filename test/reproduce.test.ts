import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { paperSplit, unseenRows, withoutNeutral } from "../src/papers/rows.ts";
import { scratchFolder, tonemill } from "./support/command.ts";
import { labelledRows } from "./support/labelled.ts";
import { claimIn, expectSameAsTraining, withNoise } from "./support/papers.ts";

const folder = scratchFolder();
const PLACES = ["Nairobi, Kenya", "London, UK", "in your heart"];

function reproduce(paper, rows, ...flags) {
  const [data, output] = [join(folder, `${paper}.jsonl`), join(folder, paper)];
  const lines = rows.map((row, at) => JSON.stringify({ ...row, location: PLACES[(at >> 2) % PLACES.length] }));
  writeFileSync(data, lines.join("\n"));
  const run = tonemill(["reproduce", paper, "--data", data, "-o", output, "--quick", "--threads", "1", ...flags]);
  return { ...run, output, read: (path) => readFileSync(join(output, path), "utf8") };
}

function unseenFold(data) {
  const fold = paperSplit(data, 0.2, 1);
  return { train: fold.train, test: fold.test.subset(unseenRows(fold)) };
}

test("ngram-bayes learns, draws its maps, and gives the same tables when run again", async () => {
  const rows = withNoise(labelledRows(900)).map((row) => ({ ...row, text: `${row.text} and I am so scared` }));
  const { stdout, status, read, output } = reproduce("ngram-bayes", rows, "--json");
  expect(status).toBe(0);
  const [final, grid] = JSON.parse(stdout).tables;
  expect(final.claims[0]).toMatchObject({ claimed: 0.8492, majority: 0.5 });
  expect(final.claims[0].honest.value).toBeGreaterThan(0.65);
  expect(grid.claims).toHaveLength(9);
  expect(read("tables/n-gram-by-bayes-model.csv")).toMatch(
    /^"1-grams, multinomial",Accuracy,rerun,0.9202,0\.9\d*,0\.8/m,
  );
  expect(read("plots/the-share-predicted-negative-by-country.csv")).toContain("Kenya");
  expect(read("plots/share-of-posts-with-each-emotion.csv")).toContain("fear");
  expect(read("report.html")).toMatch(/quick setting.*The commonest words.*Where the posts are/s);

  const saved = readdirSync(join(output, "experiments"));
  expect(reproduce("ngram-bayes", rows, "--json").stdout).toBe(stdout);
  expect(readdirSync(join(output, "experiments"))).toEqual(saved);

  const foldOf = (data) => unseenFold(withoutNeutral(data));
  const claim = claimIn([final], "Final models", { name: "Bigram multinomial, TF-IDF", measure: "Accuracy" });
  await expectSameAsTraining(claim, { paper: "ngram-bayes", rows, foldOf, output: join(folder, "bayes.tm") });
});

test("covidsenti-lstm learns, and keeps a class's name as text", async () => {
  const rows = withNoise(labelledRows(450)).map((row) =>
    row.label === "neutral" ? { ...row, label: "=<b>other</b>" } : row,
  );
  const settings = { "model.units": 8, "model.dimensions": 8, "model.learningRate": 0.02 };
  const small = Object.entries(settings).flatMap(([path, value]) => ["--set", `${path}=${value}`]);
  const { stdout, status, read } = reproduce("covidsenti-lstm", rows, ...small, "--json");
  expect(status).toBe(0);
  const { tables } = JSON.parse(stdout);
  const [lstm] = tables[0].claims;
  expect([lstm.name, lstm.claimed, lstm.honest.value > 0.6]).toEqual(["LSTM", 0.87, true]);
  const against = (name) => claimIn(tables, "The LSTM against the DCNN", { name, measure: "Weighted F1, Whole" });
  expect(against("DCNN, earlier study")).toMatchObject({
    basis: "approximate",
    honest: { value: expect.toSatisfy((f1) => f1 > 0.6) },
  });
  expect(against("LSTM").byPaper).toBe(claimIn(tables, "Macro F1 with 3 classes", { name: "LSTM" }).byPaper);
  expect(read("tables/classical-models-against-the-earlier-study.csv")).toMatch(
    /^"SVM, earlier study","Weighted F1, C",approximate,,0\./m,
  );
  await expectSameAsTraining(lstm, {
    paper: "covidsenti-lstm",
    rows,
    settings,
    foldOf: unseenFold,
    output: join(folder, "lstm.tm"),
  });
  expect(read("tables/accuracy-with-2-classes.csv")).toMatch(/^SVM,Accuracy,rerun,0.9,/m);
  expect(read("report.html")).not.toContain("<b>");
  expect(read("plots/rows-by-class.csv")).toContain("'=<b>other</b>");
});

test("a report that Tonemill did not write is left as it is", () => {
  mkdirSync(join(folder, "hho-frnn"));
  writeFileSync(join(folder, "hho-frnn/report.html"), "<p>Mine</p>");
  const { status, stderr, read } = reproduce("hho-frnn", labelledRows(30));
  expect([status, stderr, read("report.html")]).toEqual([2, expect.stringContaining("--force"), "<p>Mine</p>"]);
});

test("an unknown paper is refused with the choices", () => {
  const { status, stderr } = reproduce("bert", []);
  expect([status, stderr]).toEqual([2, expect.stringContaining("mpo-birnn")]);
});
