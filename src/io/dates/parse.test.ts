import fc from "fast-check";
import { expect, test } from "vitest";
import { dateParser, looksLikeDate, possibleOrders } from "./parse.ts";

const read = (cell, order, zone = "UTC") => new Date(dateParser(order, zone)(cell)).toJSON();

test.each([
  "2021-03-02T21:15:00Z",
  "2021-03-02 21:15",
  "2021-03-02T23:15:00.000+02:00",
  "2021-03-02 16:15:00-0500",
  "2021-03-02 21:15:00+00",
  "2021/3/2 21:15:00 UTC",
  "20210302T211500Z",
  "20210302211500",
  "Tue Mar 02 21:15:00 +0000 2021",
  "Tue Mar 02 13:15:00 PST 2021",
  "Tue, 02 Mar 2021 21:15:00 GMT",
  "Tue Mar 02 2021 22:15:00 GMT+0100 (Central European Standard Time)",
  "02-Mar-2021 09:15PM",
  "2-Mar-21 21:15",
  "March 2nd, 2021 at 9:15 p.m.",
  "2 de marzo de 2021 21:15",
  "2. März 2021 21:15",
  "2021年3月2日 21:15",
  "1614719700",
  "1614719700.0",
  "1614719700000",
  "1614719700000000",
  "44257.885416667",
])("%s needs no order", (cell) => expect(read(cell)).toBe("2021-03-02T21:15:00.000Z"));

test("a date of numbers follows the column's order, and is not guessed without one", () => {
  expect(["dmy", "mdy", undefined].map((order) => read("03/04/21 12:00 AM", order))).toEqual([
    "2021-04-03T00:00:00.000Z",
    "2021-03-04T00:00:00.000Z",
    null,
  ]);
  expect(["03.04.2021", "16-03-2020", "3/16/2020", "2020-03-04"].map(possibleOrders)).toEqual([
    ["dmy", "mdy"],
    ["dmy"],
    ["mdy"],
    undefined,
  ]);
});

test.each(["", "2021-02-30", "2021-13-01", "2021-03-02 25:61", "2021-03-02 99:00:00", "soon", "5", "12:30", "1.2.3"])(
  "%j is no date",
  (cell) => expect(read(cell, "dmy")).toBeNull(),
);

test("a time with no zone is in the one given, summer time included", () => {
  expect(read("2021-03-13 12:00:00", undefined, "America/New_York")).toBe("2021-03-13T17:00:00.000Z");
  expect(read("2021-03-14 12:00:00", undefined, "America/New_York")).toBe("2021-03-14T16:00:00.000Z");
  expect(read("2021-03-14T12:00:00Z", undefined, "America/New_York")).toBe("2021-03-14T12:00:00.000Z");
});

test("what Date prints is read back, and no text makes the parser fail", () => {
  const parse = dateParser(undefined, "UTC");
  const dates = fc.integer({ min: 2e8, max: 2e9 }).map((seconds) => new Date(seconds * 1000));
  const readsBack = (date) => [date.toJSON(), date.toUTCString(), String(+date)].every((cell) => parse(cell) === +date);
  fc.assert(fc.property(dates, readsBack), { seed: 1, numRuns: 1000 });
  const mess = fc.string({
    unit: fc.constantFrom("0", "12", "2021", "99", "-", "/", ":", " ", "T", "+", "mar", "pm", ".", "e"),
  });
  const inZone = dateParser("mdy", "Asia/Kolkata");
  const survives = (cell) => Math.abs(inZone(cell)) !== Infinity && typeof looksLikeDate(cell) === "boolean";
  fc.assert(fc.property(mess, survives), { seed: 1, numRuns: 5000 });
});

test("the quick spellings read as the general reader has them", () => {
  const two = (max) => fc.integer({ min: 0, max }).map((number) => String(number).padStart(2, "0"));
  const parts = fc.tuple(two(32), two(13), two(23), two(59), fc.constantFrom("Feb", "Dec", "Xyz"));
  const agree = ([day, month, hour, minute, name], order) => {
    const parse = dateParser(order, "Europe/London");
    const clock = `${hour}:${minute}:07`;
    const cells = [
      ...["", "Z", "+05:30", "-08:00", ".250+01:00", ".123456"].map((end) => `2021-${month}-${day} ${clock}${end}`),
      ...["", ` ${hour}:${minute}`, ` ${clock}`].map((end) => `${day}/${month}/2021${end}`),
      `Tue ${name} ${day} ${clock} +0000 2021`,
    ];
    // A remark in brackets is passed over, but only by the general reader.
    expect(cells.map(parse)).toEqual(cells.map((cell) => parse(`${cell} (local)`)));
  };
  fc.assert(fc.property(parts, fc.constantFrom("dmy", "mdy", undefined), agree), { seed: 1, numRuns: 300 });
});
