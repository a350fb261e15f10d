import { expect, it } from "vitest";
import { normalizedMutualInformation } from "../../bench/mutual-information.ts";
import reference from "../../test/fixtures/themes/reference.json";
import { Random } from "../math/random.ts";
import { matrixOf, withProducts } from "../tensor/matrices.ts";
import { kMeans, lloyd } from "./k-means.ts";

const points = { vectors: matrixOf(Float32Array.from(reference.points), 3), weights: reference.weights };

it("ends where scikit-learn's k-means does from the same start", async () => {
  const start = matrixOf(points.vectors.data.slice(0, 15), 3);
  const { labels, centres, inertia } = await withProducts({}, (products) => lloyd(products, points, start));
  expect([...labels]).toEqual(reference.labels);
  expect([...centres.data]).toEqual(reference.centres.map((value) => expect.closeTo(value, 4)));
  expect(inertia).toBeCloseTo(reference.inertia, 2);
});

it("comes near scikit-learn's best of 200 starts", async () => {
  const { inertia } = await withProducts({}, (products) => kMeans(products, points, 5, new Random(1), 20));
  expect(inertia / reference.leastInertia).toBeGreaterThan(0.999);
  expect(inertia / reference.leastInertia).toBeLessThan(1.03);
});

it("measures agreement as scikit-learn's NMI does", () => {
  expect(normalizedMutualInformation(reference.truth, reference.labels)).toBeCloseTo(reference.nmi, 10);
});
