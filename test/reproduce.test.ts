import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder, tonemill } from "./support/command.ts";
import { labelledRows } from "./support/labelled.ts";

const folder = scratchFolder();
const PLACES = ["Nairobi, Kenya", "London, UK", "in your heart"];

function reproduce(paper, rows, ...flags) {
  const [data, output] = [join(folder, `${paper}.jsonl`), join(folder, paper)];
  const lines = rows.map((row, at) => JSON.stringify({ ...row, location: PLACES[(at >> 2) % PLACES.length] }));
  writeFileSync(data, lines.join("\n"));
  const run = tonemill(["reproduce", paper, "--data", data, "-o", output, "--quick", "--threads", "1", ...flags]);
  return { ...run, output, read: (path) => readFileSync(join(output, path), "utf8") };
}

test("ngram-bayes learns, draws its maps, and gives the same tables when run again", () => {
  const rows = labelledRows(900).map((row) => ({ ...row, text: `${row.text} and I am so scared` }));
  const { stdout, status, read, output } = reproduce("ngram-bayes", rows, "--json");
  expect(status).toBe(0);
  const [final, grid] = JSON.parse(stdout).tables;
  expect(final.claims[0]).toMatchObject({ claimed: 0.8492, majority: 0.5 });
  expect(final.claims[0].honest.value).toBeGreaterThan(0.8);
  expect(grid.claims).toHaveLength(9);
  expect(read("tables/n-gram-by-bayes-model.csv")).toMatch(/^"1-grams, multinomial",Accuracy,rerun,0.9202,1,1,/m);
  expect(read("plots/the-share-predicted-negative-by-country.csv")).toContain("Kenya");
  expect(read("plots/share-of-posts-with-each-emotion.csv")).toContain("fear");
  expect(read("report.html")).toMatch(/quick setting.*The commonest words.*Where the posts are/s);

  const saved = readdirSync(join(output, "experiments"));
  expect(reproduce("ngram-bayes", rows, "--json").stdout).toBe(stdout);
  expect(readdirSync(join(output, "experiments"))).toEqual(saved);
});

test("covidsenti-lstm learns, and keeps a class's name as text", () => {
  const rows = labelledRows(450).map((row) => (row.label === "neutral" ? { ...row, label: "=<b>other</b>" } : row));
  const { stdout, status, read } = reproduce("covidsenti-lstm", rows);
  expect(status).toBe(0);
  const [, honest] = stdout.match(/^LSTM +Accuracy +87\.0% +[\d.]+% +([\d.]+)%/m);
  expect(Number(honest)).toBeGreaterThan(70);
  expect(read("tables/accuracy-with-2-classes.csv")).toMatch(/^SVM,Accuracy,rerun,0.9,/m);
  expect(read("report.html")).not.toContain("<b>");
  expect(read("plots/rows-by-class.csv")).toContain("'=<b>other</b>");
});

test("an unknown paper is refused with the choices", () => {
  const { status, stderr } = reproduce("bert", []);
  expect([status, stderr]).toEqual([2, expect.stringContaining("mpo-birnn")]);
});
