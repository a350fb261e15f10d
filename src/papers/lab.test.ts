import { expect, test, vi } from "vitest";
import { scratchFolder } from "../../test/support/command.ts";
import { labelledRows } from "../../test/support/labelled.ts";
import { loadData } from "../training/load.ts";
import { openLab } from "./lab.ts";
import { paperSplit, underRarestLabel, withoutNeutral } from "./rows.ts";

const folder = scratchFolder();
const dataOf = async (rows) => (await loadData(rows, {}, () => {})).data;

async function labOn(rows, seed = 1) {
  const data = await dataOf(rows);
  return openLab({ paper: "ngram-bayes", data, quick: true, seed, options: { threads: 1 }, note() {} }, folder);
}

test("a finished step is not run again, unless its data, seed or key differs", async () => {
  const make = vi.fn(async () => Float32Array.of(1, 2));
  const rows = labelledRows(30);
  await expect((await labOn(rows)).remember("step", 1, () => Promise.reject(new Error("cut")))).rejects.toThrow("cut");
  await (await labOn(rows)).remember("step", 1, make);
  expect(await (await labOn(rows)).remember("step", 1, make)).toEqual(Float32Array.of(1, 2));
  expect(make).toHaveBeenCalledTimes(1);
  await (await labOn(rows)).remember("step", 2, make);
  await (await labOn(rows, 2)).remember("step", 1, make);
  await (await labOn(labelledRows(30, 2))).remember("step", 1, make);
  expect(make).toHaveBeenCalledTimes(4);
});

test("the honest figure gives no credit for remembering copies", async () => {
  const once = labelledRows(300).map((row, at) => ({ ...row, label: at < 150 ? "early" : "late" }));
  const lab = await labOn([...once, ...once]);
  const fold = paperSplit(lab.data, 0.4, 1);
  const { metrics, unseenMetrics } = await lab.measure("tree", "decision-tree", fold);
  const trained = new Set(fold.train.texts);
  expect(unseenMetrics.rows).toBe(fold.test.texts.filter((text) => !trained.has(text)).length);
  expect(metrics.accuracy).toBeGreaterThan(0.72);
  expect(unseenMetrics.accuracy).toBeLessThan(0.65);
});

test("a row with several labels counts under its rarest", async () => {
  const lists = [["joy"], ["joy", "fear"], ["joy"], ["fear"]];
  const data = underRarestLabel(await dataOf(lists.map((label, at) => ({ text: `text ${at}`, label }))));
  expect(Array.from(data.labels, (label) => data.targets.classes[label])).toEqual(["joy", "fear", "joy", "fear"]);
});

test("leaving out neutral rows renumbers the classes", async () => {
  const rows = labelledRows(12);
  const { texts, labels, targets } = withoutNeutral(await dataOf(rows));
  const kept = texts.map((text, row) => ({ text, label: targets.classes[labels[row]] }));
  expect(kept).toEqual(rows.filter(({ label }) => label !== "neutral"));
});
