import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { dataFolder, readDataSet } from "../../scripts/data-sets.ts";
import { scratchFolder, tonemill } from "../support/command.ts";
import { expectSameAsLocal, readScoredFolder, sparkCluster } from "../support/spark.ts";
import { jsonLines, manyPosts, saver } from "../support/tables.ts";

const folder = scratchFolder();
const save = saver(folder);
const { run, runKillingAWorker } = sparkCluster(folder);
const tweets = (part, count) => readDataSet(dataFolder(), `tweeteval-sentiment/${part}`).slice(0, count);

// The second needs a pretrained encoder, which the executors get from the archive alone.
test.each(["ecpa-rmdl", "embed-logistic"])(
  "%s gives the local run's result, though a worker is killed",
  async (recipe) => {
    const model = join(folder, `${recipe}.tm`);
    const examples = save("examples.jsonl", jsonLines(tweets("train", 200)));
    expect(tonemill(["train", examples, "--recipe", recipe, "--holdout", "0", "-o", model])).toMatchObject({
      status: 0,
    });
    const args = [
      save("posts.jsonl", jsonLines(tweets("val", 200).map(({ text }, id) => ({ id, text })))),
      "--model",
      model,
    ];
    expect(await runKillingAWorker([...args, "-o", join(folder, recipe)])).toMatchObject({ status: 0, killed: true });
    await expectSameAsLocal(join(folder, recipe), args);
  },
);

test.each([
  ["posts.csv", () => manyPosts(500)],
  ["posts.ndjson", () => `${jsonLines(tweets("val", 499).map(({ text }, id) => ({ id, text })))}{"text": broken\n`],
])("Spark reads %s from an address, and replaces the rows at another", async (name, content) => {
  const [input, output] = [pathToFileURL(save(name, content())).href, join(folder, "by-address")];
  const { status } = await run([input, "-o", pathToFileURL(output).href, "--report-to", join(folder, "report")]);
  const rows = await readScoredFolder(output);
  expect([status, rows.length]).toEqual([0, 500]);
  expect(rows.filter((row) => row.tm_status === "malformed").map((row) => row.tm_raw)).toEqual(
    name.endsWith("csv") ? [] : ['{"text": broken'],
  );
});
