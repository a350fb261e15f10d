import fc from "fast-check";
import { expect, test } from "vitest";
import { makeBlock } from "../../block.ts";
import { isFormula, rowsWithFormulas } from "./spelling.ts";

test.each(["=1+1", "+cmd|' /C calc'!A0", "-2+SUM(A1)", "@SUM(A1)", "\t=1", " =A1", "@a+cmd|'x'!A0", "- great"])(
  "a spreadsheet would evaluate %j",
  (cell) => expect(isFormula(cell)).toBe(true),
);

test.each([
  "-2",
  "+1.5e3",
  "-1,234.50",
  "-12%",
  "-",
  "@user",
  "@user thanks (really)",
  "@user: sad(ish)",
  "@a @b hi",
  "1+1",
  "",
])("%j is left as it is", (cell) => expect(isFormula(cell)).toBe(false));

test("the quick look at bytes never misses a formula", () => {
  const cell = fc.string({ unit: fc.constantFrom(..."@@-+= \t\u00a0a1.(|#"), maxLength: 7 });
  const blockOf = (text) => makeBlock(Buffer.from(text), [0, Buffer.byteLength(text) + 1], [1]);
  const agrees = (text) => !isFormula(text) || rowsWithFormulas(blockOf(text), 1).length === 1;
  fc.assert(fc.property(cell, agrees), { seed: 1, numRuns: 20_000 });
});
