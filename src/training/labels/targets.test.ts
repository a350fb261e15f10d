import { describe, expect, test } from "vitest";
import { trueClasses } from "../../evaluation/outcomes.ts";
import { targetsFrom } from "./targets.ts";

const POLARITIES = ["negative", "neutral", "positive"];

/** Each cell's classes joined with "+", or null where its row is left out. */
function read(cells, rules = {}) {
  const notes = [];
  const { rows, targets } = targetsFrom(cells, { origin: "The column", note: (note) => notes.push(note), ...rules });
  const named = cells.map((_, row) =>
    rows.includes(row)
      ? trueClasses(targets, rows.indexOf(row))
          .map((label) => targets.classes[label])
          .join("+")
      : null,
  );
  return { named, notes: notes.join("\n"), ...targets };
}

describe("for training", () => {
  test.each([
    [
      ["pos.", "Positive ", "ＮＥＧ", "neu"],
      ["positive", "positive", "negative", "neutral"],
    ],
    [
      ["Billing", "billing", "Billing", "POS"],
      ["Billing", "Billing", "Billing", "POS"],
    ],
    [
      ["4.0", "4 stars", "★★★★☆", "4,0", "4/5", "1"],
      ["4", "4", "4", "4", "4", "1"],
    ],
    [
      ["joy", "", "NA", "?", "none"],
      ["joy", null, null, null, "none"],
    ],
    [
      ['["joy"]', '["fear"]', "[]"],
      ["joy", "fear", null],
    ],
    [
      ['["joy","fear"]', "['joy']", "[]"],
      ["fear+joy", "joy", ""],
    ],
    [
      ["joy; fear", "joy", "fear"],
      ["fear+joy", "joy", "fear"],
    ],
    [
      ["Food, drink", "Travel"],
      ["Food, drink", "Travel"],
    ],
    [
      ["__proto__", "constructor"],
      ["__proto__", "constructor"],
    ],
  ])("%j", (cells, named) => {
    expect(read(cells).named).toEqual(named);
  });

  test("ordered classes stay in order", () => {
    const cells = ["Positive", "Extremely Positive", "Neutral", "Extremely Negative", "Negative"];
    expect(read(cells).classes).toEqual(["extremely negative", ...POLARITIES, "extremely positive"]);
    expect(read(["10", "9", "-1"]).classes).toEqual(["-1", "9", "10"]);
  });

  test.each(["1-2=neg,3=,4-5=pos", "1,2=negative, 3=, 4..5=Positive", { "1-2": "negative", 3: "", "4-5": "positive" }])(
    "the map %j is applied and printed",
    (labelMap) => {
      const { named, notes } = read(["1", "2.0", "3", "5 stars"], { labelMap });
      expect(named).toEqual(["negative", "negative", null, "positive"]);
      expect(notes).toMatch(/"1=negative,2=negative,3=,5=positive".*Left out 1 row that/s);
    },
  );

  test("numbers stay numbers, and their usual reading is offered", () => {
    expect(read(["0", "4"])).toMatchObject({ classes: ["0", "4"], notes: expect.stringContaining("4=positive") });
  });

  test.each([
    [Array.from({ length: 30 }, (_, row) => `${row}`), {}, /30 different values in 30 rows.*ids/],
    [["", "NA"], {}, /holds no labels/],
    [["1", "3", "5"], { labelMap: "1=negative,5=positive" }, /leaves out "3"/],
    [["a", "b"], { labelMap: "c=d" }, /names none of the labels/],
    [["a", "b"], { labelMap: "a" }, /gives "a" no name/],
  ])("refuses %j with %j", (cells, rules, message) => {
    expect(() => read(cells, rules)).toThrow(message);
  });
});

describe("against a model's classes", () => {
  test.each([
    [["POS", "Extremely Negative"], POLARITIES, ["positive", "negative"]],
    [
      ["pos", "negative"],
      ["NEGATIVE", "POSITIVE"],
      ["POSITIVE", "NEGATIVE"],
    ],
    [["1", "3", "5"], POLARITIES, POLARITIES],
    [["-1", "0", "1"], POLARITIES, POLARITIES],
    [
      ["0", "4"],
      ["negative", "positive"],
      ["negative", "positive"],
    ],
    [
      ["5.0", "1"],
      ["1", "5"],
      ["5", "1"],
    ],
  ])("%j for %j", (cells, classes, named) => {
    expect(read(cells, { classes }).named).toEqual(named);
  });

  test("numbers with no settled meaning need a map, and one is offered", () => {
    expect(() => read(["0", "1"], { classes: POLARITIES })).toThrow(/labelMap: "0=negative,1=positive"/);
    expect(read(["0", "1"], { classes: POLARITIES, labelMap: "0=pos,1=neg" }).named).toEqual(["positive", "negative"]);
  });

  test("a label that the model lacks is named", () => {
    expect(() => read(["mixed", "pos"], { classes: POLARITIES })).toThrow(/no class for "mixed"/);
  });
});
