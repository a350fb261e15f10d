import fc from "fast-check";
import { expect, test } from "vitest";
import { dateParser } from "./parse.ts";
import { looksLikeDate, readingsOf } from "./written.ts";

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
  "mar, 2 mar 2021 21:15",
  "mardi 2 mars 2021 à 21h15",
  "2 mars 2021, 21 h 15",
  "terça-feira, 2 de março de 2021 às 9:15 da noite",
  "2 de marzo de 2021, 9:15 p. m.",
  "marzo 2, 2021 21:15",
  "2 marca 2021 21:15",
  "2 марта 2021 г., 21:15",
  "2 Mart 2021 Salı 21:15",
  "2 Maret 2021 pukul 21.15",
  "2021. március 2. 21:15",
  "2. maaliskuuta 2021 klo 21.15.00",
  "٢ مارس ٢٠٢١ ٩:١٥ م",
  "2 मार्च 2021, 9:15 pm",
  "2021/3/2 下午9:15",
  "2021年3月2日(火) 21時15分",
  "2021. 3. 2. 오후 9:15",
  "Mar 2, 2021, 9:15\u202fPM",
  "Mar 2, 2021 1:15 PM PT",
  "Mar 2, 2021 4:15 PM (ET)",
  "March 2, 2021 1:15 PM Pacific Time",
  "2021-03-02 22:15 Europe/Berlin",
  "1614719700",
  "1614719700.0",
  "1614719700000",
  "1614719700000000",
  "44257.885416667",
])("%s needs no order", (cell) => expect(read(cell)).toBe("2021-03-02T21:15:00.000Z"));

test.each([
  "Reviewed in the United States on January 14, 2025",
  "Reviewed in the United Arab Emirates 🇦🇪 on 14 January 2025",
  "Rezension aus Deutschland vom 14. Januar 2025",
  "Commenté en France le 14 janvier 2025",
  "2025年1月14日に日本でレビュー済み",
  "mar, 14 ene 2025",
  "mar 14 gen 2025",
  "mar., 14/01/2025",
  "14-ene-25",
])("%s is a day in January", (cell) => expect(read(cell, "dmy")).toBe("2025-01-14T00:00:00.000Z"));

test("PT follows summer time, and an unknown zone or month is not passed over", () => {
  expect(read("Jul 14, 2025 11 PM PT")).toBe(read("Jul 14, 2025 11:00 PM PDT"));
  const unknown = ["Jul 14, 2025 11:30 PM XYZT", "2025-07-14 11:30 Europe/Nowhere", "mar, 14 xyz 2025"];
  expect(unknown.map((cell) => read(cell))).toEqual([null, null, null]);
});

test("a date of numbers follows the column's order, and is not guessed without one", () => {
  expect(["dmy", "mdy", undefined].map((order) => read("03/04/21 12:00 AM", order))).toEqual([
    "2021-04-03T00:00:00.000Z",
    "2021-03-04T00:00:00.000Z",
    null,
  ]);
  expect(
    ["03.04.2021", "16-03-2020", "3/16/2020", "2020-03-04"].map((cell) => Object.keys(readingsOf(cell) ?? {})),
  ).toEqual([["dmy", "mdy"], ["dmy"], ["mdy"], []]);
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
      `${+day}/${+month}/21, ${hour % 12}:${minute} PM`,
      ...["+0000", "PDT"].map((zone) => `Tue ${name} ${day} ${clock} ${zone} 2021`),
    ];
    // A remark in brackets is passed over, but only by the general reader.
    expect(cells.map(parse)).toEqual(cells.map((cell) => parse(`${cell} (local)`)));
  };
  fc.assert(fc.property(parts, fc.constantFrom("dmy", "mdy", undefined), agree), { seed: 1, numRuns: 300 });
});
