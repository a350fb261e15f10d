import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { dataFolder } from "../../scripts/data-sets.ts";
import { analyze } from "../../src/commands/analyze.ts";
import { Random } from "../../src/math/random.ts";
import { CLI, scratchFolder, tonemill } from "../support/command.ts";
import { manyPosts, saver } from "../support/tables.ts";

const folder = scratchFolder();
const save = saver(folder);

test.each([
  ["covid19_tweets.csv", "text", "2020-07-25", "2020-07-25"],
  ["Corona_NLP_train.csv", "OriginalTweet", "2020-03-16", "2020-03-17"],
  ["Corona_NLP_test.csv", "OriginalTweet", "2020-03-02", "2020-03-16"],
  ["sentiment140.csv", "text", "2009-04-07", "2009-06-16"],
  ["Reviews.csv", "Text", expect.stringMatching(/^200/), "2012-10-26"],
  ["COVIDSenti-A.csv", "tweet", undefined, undefined],
  ["amazon.ft.txt", "text", undefined, undefined],
])("%s goes through analyze with no flags", async (name, text, first, last) => {
  const path = join(dataFolder(), "files", name);
  const content = readFileSync(path, "utf8");
  const rows = name.endsWith(".csv")
    ? parse(content, { bom: true, relax_column_count: true })
    : content.trim().split("\n");
  const headers = name === "sentiment140.csv" || name === "amazon.ft.txt" ? 0 : 1;
  const { run, trend, ...summary } = await analyze(path, { output: join(folder, name), threads: 1 });
  expect([run.columns.text, summary.rows.read, trend?.first, trend?.last]).toEqual([
    text,
    rows.length - headers,
    first,
    last,
  ]);
});

test("twenty runs killed at random moments resume to the same bytes", async () => {
  const input = save("posts.csv", manyPosts(1_000_000));
  const command = (output) => ["score", input, "-o", join(folder, output, "scored.csv"), "--threads", "2"];
  const started = performance.now();
  expect(tonemill(command("whole")).status).toBe(0);
  const duration = performance.now() - started;
  const whole = readFileSync(join(folder, "whole/scored.csv"));

  const random = new Random(1);
  let fromCheckpoint = 0;
  for (let killed = 0; killed < 20; ) {
    rmSync(join(folder, "killed"), { recursive: true, force: true });
    const child = spawn(process.execPath, [CLI, ...command("killed")]);
    const exit = once(child, "exit");
    await Promise.race([setTimeout(random.uniform(0.2, 1) * duration), exit]);
    child.kill("SIGKILL");
    if ((await exit)[1] !== "SIGKILL") continue;
    killed++;
    const output = join(folder, "killed/scored.csv");
    expect(!existsSync(output) || readFileSync(output).equals(whole)).toBe(true);
    if (existsSync(join(folder, "killed/.scored.csv.partial/checkpoint"))) fromCheckpoint++;
    expect(tonemill([...command("killed"), "--resume"])).toMatchObject({ status: 0, stderr: "" });
    expect(readFileSync(output).equals(whole)).toBe(true);
    expect(readdirSync(join(folder, "killed"))).toEqual(["scored.csv"]);
  }
  console.log(`${fromCheckpoint} of 20 runs went on from a checkpoint`);
  expect(fromCheckpoint).toBeGreaterThan(0);
});

test.each([
  ["10,000 emoji", () => `text\n${"😀".repeat(10_000)}\n`, { read: 1, scored: 1 }],
  ["100,000 emoji", () => `text\n${"😀👍🏽".repeat(50_000)}\n`, { read: 1, scored: 1 }],
  [
    "an unclosed quote before 20 MB",
    () => `id,text\n1,"open\n${`2,${"good ".repeat(40)}\n`.repeat(100_000)}`,
    { read: 100_001, unscored: 1 },
  ],
  ["an unclosed quote in every row", () => `id,text\n${'1,"open\n'.repeat(100_000)}`, { read: 100_000, scored: 0 }],
])("%s fits a heap of 512 MB", (_, content, rows) => {
  const env = { ...process.env, NODE_OPTIONS: "--max-old-space-size=512" };
  const { stdout } = tonemill(["score", save("hard.csv", content()), "-o", join(folder, "hard-out.csv"), "--json"], {
    env,
  });
  expect(JSON.parse(stdout).rows).toMatchObject(rows);
});
