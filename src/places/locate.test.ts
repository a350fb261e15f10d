import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { locate } from "./locate.ts";

const brief = (place) =>
  place && [place.country, place.region].filter(Boolean).join("/") + (place.lat === undefined ? "" : " point");

test.each([
  ["Nairobi, Kenya", "KE/Nairobi point"],
  ["NYC", "US/New York point"],
  ["TX", "US/Texas"],
  ["Deutschland", "DE"],
  ["München", "DE/Bavaria point"],
  ["Barcelona", "ES/Catalonia point"],
  ["Bombay", "IN/Maharashtra point"],
  ["भारत", "IN"],
  ["Paris", "FR/Île-de-France point"],
  ["paris, tx", "US/Texas point"],
  ["London, Ontario", "CA/Ontario point"],
  ["Richmond, CA", "US/California point"],
  ["Powell, TN", "US/Tennessee"],
  ["Rehoboth, DE 19971", "US/Delaware"],
  ["Quilcene WA", "US/Washington"],
  ["Chennai, TN", "IN/Tamil Nadu point"],
  ["Berlin, DE", "DE/Berlin point"],
  ["Currently in LA", "US/California point"],
  ["Toronto, CA", "CA/Ontario point"],
  ["Perth WA", "AU/Western Australia point"],
  ["Reading, PA", "US/Pennsylvania point"],
  ["Denver CO", "US/Colorado point"],
  ["Atlanta, Georgia", "US/Georgia point"],
  ["Georgia, USA", "US/Georgia"],
  ["Washington, D.C.", "US/District of Columbia point"],
  ["Washington", "US"],
  ["New Mexico", "US/New Mexico"],
  ["Wales", "GB/Wales"],
  ["Northern Ireland", "GB/Northern Ireland"],
  ["Madrid, España", "ES/Madrid point"],
  ["Sydney & Melbourne", "AU"],
  ["Proud Texas grandma", "US/Texas"],
  ["Earth, USA", "US"],
  ["somewhere 🇳🇬", "NG"],
  ["Cambridge 🇬🇧", "GB/England point"],
  ["ÜT: 40.98,-83.51", "US/Ohio point"],
  ["33.87° S, 151.21° E", "AU point"],
])("%s is %s", (text, expected) => {
  expect(brief(locate({ text }))).toBe(expected);
});

test.each([
  ...[
    "",
    "Earth",
    "in your heart",
    "Worldwide",
    "Paradise",
    "hope in you",
    "LIVING IN MY HEAD",
    "she/her",
    "NA",
    "N/A",
  ],
  ...["Georgia", "Cambridge", "Springfield, who knows | Lagos", "CA", "WA", "Punjab", "London | New York", "🇺🇸🇮🇳"],
  ...["South America", "Africa", "BT20", "@paris", "https://example.com/london", "__proto__"],
])("%j stays unknown", (text) => {
  expect(locate({ text })).toBeUndefined();
});

test("a town's point is its own", () => {
  expect(locate({ text: "Nairobi" })).toMatchObject({ lat: -1.28, lon: 36.82 });
});

test("a region is never taken from a code that GeoNames has reused", () => {
  expect(locate({ text: "Hanoi, Vietnam" }).region ?? "Ha Nội").toBe("Ha Nội");
});

test.each([
  [40.75, -73.99, "US/New York point"],
  [39.1, -94.58, "US/Missouri point"],
  [39.11, -94.7, "US/Kansas point"],
  [21.31, -157.86, "US/Hawaii point"],
  [42.28, -82.96, "CA point"],
  [1.35, 103.82, "SG point"],
  [22.3, 114.17, "HK point"],
  [18.4, -66.06, "PR point"],
  [51.5, -0.12, "GB point"],
  [28.12, -15.43, "ES point"],
  [48.86, 2.35, "FR point"],
  [55.75, 37.62, "RU point"],
  [0, 0, undefined],
  [120, 30, undefined],
  [Number.NaN, 30, undefined],
])("the point %d, %d is %s", (lat, lon, expected) => {
  expect(brief(locate({ lat, lon }))).toBe(expected);
});

test("a column of countries settles what text alone cannot", () => {
  expect(brief(locate({ country: "ca" }))).toBe("CA");
  expect(brief(locate({ country: "Georgia" }))).toBe("GE");
  expect(brief(locate({ country: "GB", text: "Cambridge" }))).toBe("GB/England point");
  expect(brief(locate({ country: "KE", text: "Tokyo" }))).toBe("KE");
  expect(brief(locate({ lat: 0, lon: 0, text: "Kenya" }))).toBe("KE");
});

test("every US state's name but the capital's resolves to its outline, and small countries are on the map", () => {
  const drawn = (map) =>
    JSON.parse(readFileSync(`assets/maps/${map}.json`, "utf8"))
      .filter(({ path }) => path)
      .map(({ id }) => id);
  const states = drawn("us");
  expect(states).toHaveLength(51);
  expect(states.filter((state) => locate({ text: `${state}, USA` }).region !== state)).toEqual(["Washington"]);
  expect(drawn("world")).toEqual(expect.arrayContaining(["SG", "HK", "MT", "XK", "FR", "GB", "US"]));
});

test("any text gives a country's code or nothing", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("Africa", "South America", ",", " ", "UK", "in", "🇪🇺", "Narnia"),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      expect(locate({ text: pieces.join(" ") })?.country ?? "ZZ").toMatch(/^[A-Z]{2}$/);
    }),
    { seed: 1, numRuns: 500 },
  );
});
