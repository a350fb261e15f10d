import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { marked } from "../../../test/support/aspects.ts";
import { scratchFolder } from "../../../test/support/command.ts";
import { readAspects } from "./input.ts";

const folder = scratchFolder();
const CLEAN = [marked("😀 Nice [tea +] but cold [tea -] and [cake -]"), marked("We left")];
const [{ text }] = CLEAN;

async function read(name, ...lines) {
  writeFileSync(join(folder, name), lines.join("\n"));
  return (await readAspects(join(folder, name), {})).texts;
}

test("every layout gives the same aspects", async () => {
  expect(await read("lists.jsonl", ...CLEAN.map((row) => JSON.stringify(row)))).toEqual(CLEAN);
  const inCodePoints = [`1;${text};tea;Positive;7;10`, `1;${text};tea;NEG;20;23`, `1;${text};cake;negative;28;32`];
  expect(await read("rows.csv", "id;Sentence;Aspect Term;polarity;from;to", ...inCodePoints, "2;We left;;;;")).toEqual(
    CLEAN,
  );
  const bare = [`${text},Tea,1`, `${text},tea,-1`, `${text},cake,-1`];
  expect(await read("bare.csv", "text,aspect,label", ...bare, "We left,,")).toEqual(CLEAN);
});

test("faults are named with their line", async () => {
  const row = (aspects) => JSON.stringify({ text: "Nice tea", aspects });
  await expect(read("a.jsonl", row([]), row([{ term: "cake" }]))).rejects.toThrow(/line 2: The term "cake" is not in/);
  await expect(read("b.jsonl", row(["tea"]))).rejects.toThrow(/line 1: The aspects are not a list of terms/);
  await expect(read("c.jsonl", row([]))).rejects.toThrow("No aspect is marked");
  await expect(read("d.csv", "text,label", "Nice tea,positive")).rejects.toThrow("marks no aspects");
});
