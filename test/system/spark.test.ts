import { existsSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/command.ts";
import { expectSameAsLocal, sparkCluster } from "../support/spark.ts";
import { manyPosts, saver } from "../support/tables.ts";

const folder = scratchFolder();
const save = saver(folder);
const { run, runKillingAWorker } = sparkCluster(folder);
const ODD_NAME = "it's; `x` -- $" + "{env:HOME} \\ é";

test("an untidy CSV gives the rows and summary of the local run, though a worker is killed", async () => {
  const posts = manyPosts(12_000)
    .replace("place", `place,${ODD_NAME}`)
    .replace(/Z,(\w*),/g, "Z,$1,a,");
  const input = save(
    "posts [1].csv",
    `Exported posts\n${posts}12000,,,b,"never closed\n12001,,,b,\n12002,,,b,"😀\r\n\x01"\n`,
  );
  const args = [input, "--emotions", "--dedupe", "--exclude", "queue", "--by", "4"];
  const output = join(folder, "it's out; now");
  const splits = ["--conf", "spark.sql.files.maxPartitionBytes=600k"];
  expect(await runKillingAWorker([...args, "-o", output, ...splits])).toMatchObject({
    status: 0,
    killed: true,
    executors: 2,
  });
  await expectSameAsLocal(output, args);
});

test("Spark reads Parquet itself, and its types are kept", async () => {
  const database = await (await DuckDBInstance.create()).connect();
  const input = join(folder, "typed.parquet");
  await database.run(`COPY (SELECT i AS id, 9007199254740993 + i AS big, 1.10::DECIMAL(5,2) AS "unit price", [i] AS list,
    TIMESTAMP '2021-03-02 09:15:00.123456' + to_days(i::INT) AS time, ['I love it', 'I hate it', NULL][i % 3 + 1] AS text
    FROM range(60) rows(i)) TO '${input}'`);
  const output = join(folder, "typed");
  expect(await run([input, "-o", output, "--model", "vader"])).toMatchObject({ status: 0 });
  await expectSameAsLocal(output, [input, "--model", "vader"]);
});

test("a worker's error reaches the user in words, and no output appears", async () => {
  const output = join(folder, "failed");
  const { status, stderr } = await run([save("few.csv", manyPosts(3)), "-o", output, "--node", "/no/such/node"]);
  expect([status, existsSync(join(output, "scored"))]).toEqual([1, false]);
  expect(stderr).toMatch(/^tonemill: A worker failed with status 127: .*no\/such\/node.*not found\n$/);
});
