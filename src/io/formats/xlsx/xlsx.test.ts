import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../../test/support/command.ts";
import { readRecords, saver } from "../../../../test/support/tables.ts";
import { workbook } from "../../../../test/support/workbooks.ts";
import { inspect } from "../../../commands/inspect.ts";
import { score } from "../../../commands/score.ts";
import { writeTable } from "../../output/write.ts";

const folder = scratchFolder();
const save = saver(folder);
const book = (...sheets) => save("book.xlsx", workbook(sheets));
const REVIEWS = [
  ["id", "review"],
  [1, "The room was spotless"],
  [2, "The lift never worked"],
];

test("a hidden sheet is passed over, and that is said", async () => {
  const found = await inspect(book({ name: "Old", state: "hidden", rows: REVIEWS }, { name: "New", rows: REVIEWS }));
  expect(found).toMatchObject({
    sheet: "New",
    notes: ['The sheet "New" of book.xlsx was read. Left out: "Old" (hidden).'],
  });
});

test("a sheet of counts is not the sheet of reviews", async () => {
  const counts = [
    ["firm", "reviews"],
    ["Firm A", "1.2k"],
    ["Firm B", "30"],
  ];
  const answers = [
    ["firm", "review pros", "review cons"],
    ["Firm A", "Good people to work with", "The pay is very low"],
  ];
  const { sheet, undecided } = await inspect(book({ name: "Firms", rows: counts }, { name: "Answers", rows: answers }));
  expect([sheet, undecided]).toMatchObject(["Answers", [{ option: "text", choices: ["review pros", "review cons"] }]]);
});

test("two sheets of posts are a question, which a name answers whatever its spaces", async () => {
  const path = save(
    "months.xlsm",
    workbook([
      { name: "May ", rows: REVIEWS },
      { name: "June", rows: REVIEWS.slice(0, 2) },
    ]),
  );
  const question = { code: "ambiguous_input", option: "sheet", choices: ["May ", "June"] };
  await expect(score(path)).rejects.toMatchObject(question);
  expect(await inspect(path)).toMatchObject({ sheets: [{ name: "May " }, { name: "June" }], undecided: [question] });
  expect(await readRecords(path, { sheet: "may" })).toHaveLength(2);
});

test("a merged value belongs to each of its rows, but a merged title is no header", async () => {
  const rows = [["Our survey"], ["shop", "text"], ["North", "good"], [null, "bad"], [null, "fine"]];
  const records = await readRecords(book({ rows, merges: ["A1:B1", "A3:A4"] }));
  expect(records.map(({ shop }) => shop)).toEqual(["North", "North", ""]);
});

test("cells are read as shown, and keep their types from workbook to workbook", async () => {
  const cells = {
    zip: [{ value: 742, format: "00000" }, "00742"],
    clock: [{ value: 0.40625, format: "hh:mm" }, "09:45"],
    wait: [{ value: 1.25, format: "[h]:mm" }, "30:00"],
    day: [{ value: 45_352.5, format: "dd/mm/yyyy hh:mm" }, "2024-03-01 12:00:00"],
    price: [{ value: 3.456, format: "0.00 &quot;days&quot;" }, "3.456"],
    done: [true, "true"],
    code: ["0012", "0012"],
    text: ["Fish &amp; chips_x000D_", "Fish & chips\r"],
  };
  const path = book({ rows: [Object.keys(cells), Object.values(cells).map(([cell]) => cell)] });
  const shown = Object.fromEntries(Object.entries(cells).map(([name, [, text]]) => [name, text]));
  expect(await readRecords(path)).toEqual([shown]);
  const output = join(folder, "typed.xlsx");
  await score(path, { output });
  expect(await readRecords(output)).toMatchObject([shown]);
  const sheet = strFromU8(unzipSync(readFileSync(output))["xl/worksheets/sheet1.xml"]);
  const values = Array.from(
    sheet.matchAll(/<c r="[A-H]2"( t="\w+")?[^>]*>(?:<v>(.*?)<)?/g),
    ([, type = "", value = ""]) => value + type,
  );
  expect(values).toEqual(["742", "0.40625", "1.25", "45352.5", "3.456", '1 t="b"', ' t="inlineStr"', ' t="inlineStr"']);
});

test("a stray cell in the far corner adds one row and one column", async () => {
  const records = await readRecords(
    book({ rows: REVIEWS, xml: '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' }),
  );
  expect(records.map(Object.values)).toEqual([
    ["1", REVIEWS[1][1], ""],
    ["2", REVIEWS[2][1], ""],
    ["", "", "1"],
  ]);
});

test("any text comes back from a workbook as it was written", async () => {
  const parts = [
    "constructor",
    "__proto__",
    "_x0041_",
    "<",
    "&amp;",
    '"',
    "\n",
    "\r",
    "\t",
    " ",
    "\x01",
    "😡",
    "=A1",
    "é",
  ];
  const texts = fc.sample(fc.string({ unit: fc.constantFrom(...parts), maxLength: 4 }), { seed: 1, numRuns: 500 });
  const path = join(folder, "any.xlsx");
  await writeTable(
    path,
    ["id", "text"],
    texts.map((text, id) => [id, text]),
  );
  expect((await readRecords(path)).map(({ text }) => text)).toEqual(texts);
});

test("no sheet breaks the reader", async () => {
  const parts = [
    '<row r="9">',
    "<row>",
    "</row>",
    '<c r="C9" t="s">',
    '<c r="ZZZZ1">',
    '<c s="7">',
    "</c>",
    "<v>",
    "</v>",
  ];
  const mess = fc.string({ unit: fc.constantFrom(...parts, "1e999", "-1", "&", "<", '<mergeCell ref="B2:B99"/>') });
  const survives = (xml) =>
    readRecords(book({ rows: REVIEWS, xml })).then(
      (rows) => rows.length >= 2,
      ({ name }) => name === "InputError",
    );
  await fc.assert(fc.asyncProperty(mess, survives), { seed: 1, numRuns: 150 });
});
