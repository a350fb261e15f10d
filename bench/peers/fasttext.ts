// The fastest peer: `fasttext predict-prob` at dimension 10 with word bigrams. Its text is normalised beforehand, untimed.
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readDataSet } from "../../scripts/data-sets.ts";
import type { Bench } from "../harness.ts";
import { realTexts, type TextKind } from "../posts.ts";

/** As fastText's tutorial does it. */
const normalised = (text: string) =>
  text
    .toLowerCase()
    .replace(/[.!?,'/()]/g, " $& ")
    .replace(/\s+/g, " ");

/** The command that scores the same posts as `postsCsv(bench, rows, kind)` holds. */
export function fastTextCommand(bench: Bench, rows: number, kind: TextKind = "posts"): string[] {
  const model = join(bench.scratch, "fasttext-dim10");
  if (!existsSync(`${model}.bin`)) {
    const examples = readDataSet(bench.data, "tweeteval-sentiment/train");
    writeFileSync(
      `${model}.txt`,
      examples.map(({ text, label }) => `__label__${label} ${normalised(text)}\n`).join(""),
    );
    const settings = ["-dim", "10", "-wordNgrams", "2", "-thread", "1", "-verbose", "0"];
    execFileSync("fasttext", ["supervised", "-input", `${model}.txt`, "-output", `${model}.part`, ...settings]);
    renameSync(`${model}.part.bin`, `${model}.bin`);
  }
  const input = join(bench.scratch, `${kind}-${rows}.fasttext.txt`);
  if (!existsSync(input)) {
    const lines = realTexts(bench, kind)
      .slice(0, rows)
      .map((text) => `${normalised(text)}\n`);
    writeFileSync(`${input}.part`, "");
    for (let left = rows; left > 0; left -= lines.length)
      appendFileSync(`${input}.part`, lines.slice(0, left).join(""));
    renameSync(`${input}.part`, input);
  }
  return ["fasttext", "predict-prob", `${model}.bin`, input];
}
