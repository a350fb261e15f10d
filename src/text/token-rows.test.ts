import { expect, it } from "vitest";
import { hashToken } from "./hash.ts";
import { tokenizeAll } from "./token-rows.ts";

it("keeps apart words that share a hash", () => {
  expect([hashToken("declinate"), hashToken("costarring")]).toEqual([hashToken("macallums"), hashToken("liquid")]);
  const { vocabulary, ids } = tokenizeAll(["declinate macallums liquid", "costarring macallums declinate"]);
  expect(vocabulary).toEqual(["declinate", "macallums", "liquid", "costarring"]);
  expect([...ids]).toEqual([0, 1, 2, 3, 1, 0]);
});
