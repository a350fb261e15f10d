import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { startSparkCluster } from "../../scripts/spark-cluster.ts";
import { loadRecipe } from "../../src/recipes/named.ts";
import { CLI, scratchFolder } from "../support/command.ts";
import { labelledRows } from "../support/labelled.ts";
import { jsonLines, saver } from "../support/tables.ts";
import { TINY_RMDL } from "../support/tiny-recipes.ts";

const folder = scratchFolder();
const save = saver(folder);
const cluster = await startSparkCluster(folder);
afterAll(() => cluster.stop());

test("ecpa-rmdl and its update are the same files from two executors as from this machine", async () => {
  const named = await loadRecipe("ecpa-rmdl");
  const recipe = save(
    "tiny.json",
    JSON.stringify({ ...named, model: { ...named.model, ...TINY_RMDL, epochs: 1, replay: 20 } }),
  );
  const quickStart = "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
  const places = { here: [], spark: ["--master", cluster.master, ...cluster.conf, "--conf", quickStart] };
  const files = {};
  for (const [place, flags] of Object.entries(places)) {
    const [first, second] = ["first", "second"].map((name) => join(folder, place, `${name}.tm`));
    const train = (seed, ...args) => {
      const input = save(`${seed}.jsonl`, jsonLines(labelledRows(90, seed)));
      const all = [CLI, "train", input, "--holdout", "0", "--threads", "1", ...args, ...flags];
      return promisify(execFile)(process.execPath, all, { env: { ...cluster.env, TONEMILL_CACHE: "/dev/null" } });
    };
    await train(1, "--recipe", recipe, "-o", first);
    await train(2, "--from", first, "-o", second);
    expect(readdirSync(join(folder, place))).toEqual(["first.tm", "second.tm"]);
    files[place] = Buffer.concat([first, second].map((path) => readFileSync(path)));
  }
  expect(files.spark.equals(files.here)).toBe(true);
  // Two rounds of tasks for each model, and two executors for each round.
  const applications = readdirSync(join(folder, "work"));
  expect(applications.map((name) => readdirSync(join(folder, "work", name)).length)).toEqual([2, 2, 2, 2]);
}, 900_000);
