import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../../test/support/command.ts";
import { readRecords, saver } from "../../../../test/support/tables.ts";
import { score } from "../../../commands/score.ts";
import { writeTable } from "../../output/write.ts";
import { openParquet } from "./read.ts";

/** Written by pyarrow, with a zone, a duration and page checksums. */
const TYPED = "test/fixtures/files/types.parquet";
const folder = scratchFolder();
const output = join(folder, "scored.parquet");

test("no digit of a number or a time is lost", async () => {
  await score(TYPED, { output: join(folder, "scored.csv") });
  expect(readFileSync(join(folder, "scored.csv"), "utf8").split("\n")[1]).toMatch(
    '9223372036854775809,2023-11-14 22:13:20.123456789+00:00,1969-12-31 23:59:58,90,09:45:00,-1234567890123456.0789,"[""a""]",A lovely',
  );
});

test("Parquet keeps its schema, Arrow's included", async () => {
  await score(TYPED, { output, aspects: true });
  const [before, after] = await Promise.all([TYPED, output].map(async (path) => (await openParquet(path)).metadata));
  // The id's type is written by its older annotation alone.
  expect(after.schema[1]).toMatchObject({ name: "id", converted_type: "UINT_64" });
  expect(after.schema.slice(2, before.schema.length)).toEqual(before.schema.slice(2));
  expect(await readRecords(output)).toMatchObject(await readRecords(TYPED));

  const arrowOf = ({ key_value_metadata }) => Buffer.from(key_value_metadata[0].value, "base64").subarray(8);
  const arrow = arrowOf(after);
  const follow = (at) => at + arrow.readInt32LE(at);
  const member = (table, index) => follow(table + arrow.readInt16LE(table - arrow.readInt32LE(table) + 4 + 2 * index));
  const text = (at) => arrow.toString("utf8", at + 4, at + 4 + arrow.readInt32LE(at));
  const list = member(member(follow(0), 2), 1);
  const fields = Array.from({ length: arrow.readInt32LE(list) }, (_, at) => follow(list + 4 + 4 * at));
  expect(fields.map((field) => text(member(field, 0)))).toEqual(Object.keys((await readRecords(output))[0]));
  expect(text(member(member(fields[1], 3), 1))).toBe("Europe/Oslo");
});

test("inputs that differ give the union of their columns", async () => {
  const other = join(folder, "other.parquet");
  await writeTable(other, ["text", "wait", "stars"], [["Fine", 0.5, 4]]);
  await score([TYPED, other], { output });
  expect(await readRecords(output)).toMatchObject([
    { wait: 90, stars: null },
    { tags: [] },
    { wait: 0.5, stars: 4, tags: null },
  ]);
});

test("a page whose checksum fails is refused", async () => {
  const bytes = readFileSync(TYPED);
  bytes[bytes.indexOf("lovely")] ^= 1;
  await expect(readRecords(saver(folder)("damaged.parquet", bytes))).rejects.toThrow(/checksum fails/);
});
