import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { cutBlocks, LF } from "../../block.ts";
import { CsvRows } from "./rows.ts";
import { CsvScanner } from "./scanner.ts";
import { quoteCell } from "./spelling.ts";

async function scan(text, { width = 3, delimiter = ",", lineEnd = LF, cuts = [], maxRows = Infinity } = {}) {
  const bytes = Buffer.from(text);
  const edges = [0, ...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  async function* chunks() {
    for (let at = 1; at < edges.length; at++) yield bytes.subarray(edges[at - 1], edges[at]);
  }
  const scanner = new CsvScanner({ width, delimiter, lineEnd, textColumn: 1, skipBytes: 0, skipLines: 0 });
  const found = [];
  for await (const block of cutBlocks(chunks(), scanner, maxRows)) {
    const rows = new CsvRows(block, { columns: Array.from({ length: width }, String) });
    for (let row = 0; row < rows.length; row++) {
      found.push({ cells: rows.rowCells(row), line: rows.line(row), fault: rows.problems.get(row)?.message });
    }
  }
  return found;
}

const pieces = (...choices) => fc.string({ unit: fc.constantFrom(...choices), maxLength: 8 });
const cuts = fc.array(fc.nat(), { maxLength: 12 });

test("valid CSV is read as csv-parse reads it, wherever the blocks are cut", async () => {
  const cell = fc.tuple(pieces("a", " ", ",", ";", "\t", '"', "\n", "\r\n", "\r", "é", "😀", "\\"), fc.boolean());
  const table = fc
    .integer({ min: 1, max: 4 })
    .chain((width) => fc.array(fc.array(cell, { minLength: width, maxLength: width })));
  const [delimiters, endings] = [fc.constantFrom(",", ";", "\t"), fc.constantFrom("\n", "\r\n", "\r")];
  await fc.assert(
    fc.asyncProperty(table, delimiters, endings, fc.boolean(), cuts, async (rows, delimiter, ending, closed, cuts) => {
      const spell = ([text, quoted]) => (quoted ? `"${text.replaceAll('"', '""')}"` : quoteCell(text, delimiter));
      const filled = rows.filter((row) => row.some(([text]) => text.trim()));
      const text =
        filled.map((row) => row.map(spell).join(delimiter)).join(ending) + (closed && filled.length ? ending : "");
      const options = { width: rows[0]?.length, delimiter, lineEnd: ending.at(-1).charCodeAt(0), cuts, maxRows: 3 };
      const expected = parse(text, { delimiter, record_delimiter: ending });
      expect(await scan(text, options)).toMatchObject(expected.map((cells) => ({ cells, fault: undefined })));
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test("any bytes give the same rows wherever they are cut, and no letter is lost", async () => {
  const mess = fc.string({
    unit: fc.constantFrom("x", "x", ",", '"', '"', "\n", "\r", " ", "\\", "é"),
    maxLength: 60,
    size: "max",
  });
  await fc.assert(
    fc.asyncProperty(mess, cuts, async (text, cuts) => {
      const whole = await scan(text);
      const letters = (within) => within.replace(/[^xé]/g, "");
      expect(await scan(text, { cuts })).toEqual(whole);
      expect(letters(whole.flatMap(({ cells }) => cells).join(""))).toBe(letters(text));
      expect(whole.every(({ cells }) => cells.length === 3)).toBe(true);
    }),
    { seed: 2, numRuns: 3000 },
  );
});

test.each([
  ['1,a 5" disk,x', 'a 5" disk'],
  ['1,"She said "no" to it",x', 'She said "no" to it'],
  ['1,"She said "no", twice",x', 'She said "no", twice'],
  ['1,"Great" product,x', '"Great" product'],
  ['1,"a \\"b\\" c",x', 'a "b" c'],
  ['1, "a, b", x', "a, b"],
  ["1,stray\rreturn,x", "stray\rreturn"],
  ["1,short", "short"],
  ["1,long,x,,", "long"],
])("%j is repaired", async (line, text) => {
  const rows = await scan(`${line}\n2,"next, one",y\n`);
  expect(rows.map(({ cells, fault }) => [cells[1], fault])).toEqual([
    [text, undefined],
    ["next, one", undefined],
  ]);
});

test.each([
  ['2,"never closed,y', /never closed/],
  ["2,one,too,many", /4 cells where the table has 3/],
  ["2", /cut off/],
])("%j is marked, with its line, and spares its neighbours", async (line, fault) => {
  const rows = await scan(`1,"two\nlines",x\n${line}\n3,plain,z\n4,"quoted, too",w\n`);
  expect(rows.map(({ cells, line }) => [cells[0], line])).toEqual([
    ["1", 1],
    ["2", 3],
    ["3", 4],
    ["4", 5],
  ]);
  expect(rows.map((row) => row.fault)).toEqual([undefined, expect.stringMatching(fault), undefined, undefined]);
});

test("a short last row is cut off, unless the file has other short rows", async () => {
  expect((await scan("1,a,x\n2,b\n")).at(-1).fault).toMatch(/cut off/);
  expect((await scan("1,a\n2,b\n")).at(-1).fault).toBeUndefined();
});
