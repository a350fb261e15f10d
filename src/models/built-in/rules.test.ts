import { describe, expect, it } from "vitest";
import reference from "../../../test/fixtures/rules/scores.json";
import { EMPTY, UNSUPPORTED_LANGUAGE } from "../contract.ts";
import { ruleModel } from "./rules.ts";

describe.each(["vader", "textblob"])("the %s model", (name) => {
  const predict = ruleModel(name).predictSync;

  it.each(reference)("scores $text as the Python package does", (row) => {
    expect(predict([row.text]).values[0]).toBeCloseTo(row[name], 3);
  });

  it("labels by its thresholds, and leaves empty and foreign text unscored", () => {
    const { labels } = predict(["awful", "a table", "excellent", " ", "Das Essen war leider kalt"]);
    expect([...labels]).toEqual([0, 1, 2, EMPTY, UNSUPPORTED_LANGUAGE]);
  });

  it("reads through HTML", () => {
    expect(predict(["so<br />good &lt;3"]).values).toEqual(predict(["so good <3"]).values);
  });

  it("reads a long run of marks to its end", () => {
    expect(predict([`${"-".repeat(100_000)} a${"!,".repeat(50_000)} awful`]).labels[0]).toBe(0);
  });
});
