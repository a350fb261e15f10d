import { expect, it } from "vitest";
import { formatTable } from "./terminal.ts";

it("lines up wide characters and combining marks by the columns that they take", () => {
  const rows = [
    ["class", "rows"],
    ["满意", "5"],
    ["e\u0301", "120"],
  ];
  expect(formatTable(rows)).toBe("class  rows\n满意      5\ne\u0301       120");
});
