import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/support/command.ts";
import { jsonLines, readRecords, saver } from "../../test/support/tables.ts";
import { InputError } from "../base/errors.ts";
import { cutBlocks } from "./block.ts";
import { detect, openRows } from "./detect.ts";
import { membersOf, parseExactly } from "./formats/json/text.ts";
import { appendColumns } from "./output/append.ts";

const save = saver(scratchFolder());
const ADDED = [{ name: "added", choices: ["yes"], picks: new Uint8Array(1000) }];

/** The rows of `text`, written as JSON Lines and parsed again. */
async function roundTrip(text, options = {}, cut = 0) {
  const bytes = Buffer.from(text);
  const { layout, newScanner, expand = (block) => block } = detect(bytes, true, "", options);
  async function* chunks() {
    yield* [bytes.subarray(0, cut % (bytes.length + 1)), bytes.subarray(cut % (bytes.length + 1))];
  }
  const records = [];
  for await (const block of cutBlocks(chunks(), newScanner(), 1000)) {
    const rows = openRows(expand(block), layout);
    expect([rows.texts().length, rows.times().length]).toEqual([rows.length, rows.length]);
    const lines = Buffer.from(appendColumns(rows, ADDED, { syntax: "json" }).bytes)
      .toString()
      .split("\n");
    expect(lines).toHaveLength(rows.length + 1);
    if (layout.syntax === "csv")
      for (const row of rows.block.lines.keys()) expect(JSON.parse(lines[row])).toMatchObject(rows.record(row));
    records.push(...lines.slice(0, -1).map((line) => JSON.parse(line)));
  }
  return records;
}

const record = fc.record({ text: fc.string({ unit: "grapheme" }), extra: fc.jsonValue({ maxDepth: 2 }) });

test("JSON records come through whole, as lines, an array or an indented stream", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(record, { minLength: 1, maxLength: 4 }), fc.nat(), async (records, cut) => {
      const expected = JSON.parse(JSON.stringify(records.map((own) => ({ ...own, added: "yes" }))));
      const stream = records.map((own) => JSON.stringify(own, null, 2)).join("\n");
      for (const text of [jsonLines(records), JSON.stringify(records), JSON.stringify(records, null, "\t"), stream]) {
        expect(await roundTrip(text, {}, cut)).toEqual(expected);
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("the members of an object are found as JSON.parse finds them", () => {
  const agrees = (object) => {
    const json = JSON.stringify(object, null, 1);
    expect(Array.from(membersOf(json), ([key, value]) => [key, JSON.parse(value)])).toEqual(
      Object.entries(JSON.parse(json)),
    );
  };
  fc.assert(fc.property(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 })), agrees), { seed: 1, numRuns: 300 });
});

test("long whole numbers keep their digits, and nothing else changes", () => {
  const json =
    '{"id":1234567890123456789,"in":"x 1234567890123456789","f":0.12345678901234567,"n":[-9007199254740993,7]}';
  expect(parseExactly(json)).toEqual({
    id: "1234567890123456789",
    in: "x 1234567890123456789",
    f: 0.12345678901234566,
    n: ["-9007199254740993", 7],
  });
});

test.each([undefined, "csv", "jsonl", "json", "lines", "fasttext"])(
  "no text breaks the reader for --format %s",
  async (format) => {
    const parts = ['"', '"', ",", ";", "\t", "\n", "\n", "\r", " ", "{", "}", "[", "]", ":", "\\", "1", "é", "null"];
    const mess = fc.string({
      unit: fc.constantFrom(...parts, "text", '"text":', "__label__"),
      maxLength: 40,
      size: "max",
    });
    await fc.assert(
      fc.asyncProperty(mess, fc.nat(), async (text, cut) => {
        const whole = await roundTrip(text, { format });
        expect(await roundTrip(text, { format }, cut)).toEqual(whole);
        // A table may have a title and a header; records lose nothing, except where a key repeats.
        if (!format || format === "csv" || text.includes('"text":')) return;
        expect(JSON.stringify(whole).match(/é/g)).toEqual(text.match(/é/g));
      }),
      { seed: 3, numRuns: 400 },
    );
  },
);

test.each([
  [
    "a chat",
    "",
    ["25/03/2024, 09:15 - A: ", "[3/25/24, 9:15:00 PM] ", "\n", "\r\n", ": ", "<", ">", "\u200e", "é"],
    "whatsapp",
  ],
  [
    "a list in an object",
    '{"type":"private_group","messages":[',
    ['{"text":"é"}', '"messages"', ":", "[", "]", "}", ",", "\n", '"'],
  ],
  ["a frame", '{"columns":["a","text"],"data":[', ['[1,"é"]', "[]", '{"0":1}', '"data":[', "]", "}", ",", "null", '"']],
  ["a survey", "StartDate,Q1\n", ["Start Date", '"{""ImportId"":""x_TEXT""}"', "Respondent ID", ",", "\n", '"', "é"]],
])("%s gives the same rows wherever its bytes are cut", async (_, opening, parts, format) => {
  const mess = fc.string({ unit: fc.constantFrom(...parts), maxLength: 20, size: "max" });
  await fc.assert(
    fc.asyncProperty(mess, fc.nat(), async (text, cut) => {
      expect(await roundTrip(opening + text, { format }, cut)).toEqual(await roundTrip(opening + text, { format }));
    }),
    { seed: 3, numRuns: 300 },
  );
});

test("a broken JSON record spares its neighbours", async () => {
  const lines = ['{"text":"a"}', '{"text":"b"', '{"text":"c"}', '{"text":"d "e"}', '{"text":"f"}'];
  for (const text of [lines.join("\n"), `[\n${lines.join(",\n")}\n]`]) {
    expect((await roundTrip(text)).map(({ text }) => text)).toEqual(["a", undefined, "c", undefined, "f"]);
  }
});

test("a packed file that is cut off or damaged is refused, never read in part", async () => {
  const packed = gzipSync(jsonLines(Array.from({ length: 50 }, (_, id) => ({ id, text: "fine" }))));
  for (let at = 12; at < packed.length; at += 13) {
    await expect(readRecords(save("cut.gz", packed.subarray(0, at)))).rejects.toThrow(InputError);
    const damaged = packed.map((byte, place) => (place === at ? byte ^ 0x55 : byte));
    await expect(readRecords(save("damaged.gz", damaged))).rejects.toThrow(InputError);
  }
});
