// With a tiny encoder of random weights: what must hold whatever the vectors mean. test/system has the meaning.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { themeFinder } from "../src/models/themes/tagger.ts";
import { codebookCsv } from "../src/themes/codebook.ts";
import { learnThemes } from "../src/themes/learn.ts";
import { ROOT, scratchFolder } from "./support/command.ts";

const folder = scratchFolder();
const themeEncoder = join(ROOT, "test/fixtures/encoders/tiny-bert");
const lines = readFileSync(join(ROOT, "examples/posts.csv"), "utf8").split("\n");
const texts = lines.flatMap((line) => /Z,"?([^"]{20,}?)[",]/.exec(line)?.[1] ?? []);
const learn = (posts, options = {}) => learnThemes([posts], { themes: true, themeEncoder, threads: 1, ...options });

it("gives the same themes in any order of rows, and again from its own codebook", async () => {
  const found = await learn(texts, { themeCount: 4 });
  // Enough that the comparisons below are of something.
  expect(new Set(found.model.names).size).toBeGreaterThan(1);
  expect(texts.filter((text) => themeFinder(found.model)(text).length).length).toBeGreaterThan(10);
  expect(await learn(texts.toReversed(), { themeCount: 4, threads: 2 })).toEqual(found);
  const themes = join(folder, "themes.csv");
  writeFileSync(themes, codebookCsv(found.themes));
  expect((await learn(texts, { themes })).model).toEqual(found.model);
});

it.each([[[]], [["👍", "12"]], [["good", "very good", "thanks"]]])("finds no theme in %j", async (posts) => {
  const { themes, notes } = await learn(posts, { themeCount: 2 });
  expect(themes).toEqual([]);
  expect(notes).toEqual(["The posts gave 0 distinct themes, fewer than the 2 asked for."]);
});

it("refuses a count beside a codebook, or past the limit", async () => {
  const themes = join(folder, "codes.csv");
  writeFileSync(themes, "name,description\nPrice,What it costs\n");
  await expect(learn(texts, { themes, themeCount: 3 })).rejects.toMatchObject({ option: "themeCount" });
  await expect(learn(texts, { themeCount: 301 })).rejects.toThrow(/300 at most/);
});
