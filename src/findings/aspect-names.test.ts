import { expect, it } from "vitest";
import { mergePlurals, pluralBlind } from "./plurals.ts";

it.each([
  "flavor flavors",
  "battery batteries",
  "cookie cookies",
  "box boxes",
  "glass glasses",
  "price prices",
  "potato potatoes",
])("takes these for one term: %s", (pair) => expect(new Set(pair.split(" ").map(pluralBlind)).size).toBe(1));

it("adds up both forms under the commoner one, and keeps other terms apart", () => {
  const row = (key, ...counts) => ({ key, n: counts[0] + counts[1], counts });
  const merged = mergePlurals([row("chip", 1, 0), row("chips", 2, 3), row("ship", 1, 1)]);
  expect(merged).toEqual([row("chips", 3, 3), row("ship", 1, 1)]);
});
