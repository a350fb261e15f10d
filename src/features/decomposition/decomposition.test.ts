import { sampleCorrelation } from "simple-statistics";
import { expect, test } from "vitest";
import reference from "../../../test/fixtures/kernels/reference.json";
import { fromDense, toDense } from "../../math/sparse.ts";
import { matrixOf } from "../../tensor/matrices.ts";
import { feature as ica } from "../ica.feature.ts";
import { feature as lsa } from "../lsa.feature.ts";
import { project } from "./projection.ts";
import { principalComponents, truncatedSvd } from "./svd.ts";

const options = { seed: 1, threads: 1 };
const sparse = (rows) => fromDense(rows.flat(), rows[0].length);
const near = (rows, digits = 3) => rows.flat().map((value) => expect.closeTo(value, digits));
const column = (matrix, at) => [...toDense(matrix).filter((_, cell) => cell % matrix.columns === at)];
const logCounts = sparse(reference.counts.map((row) => row.map(Math.log1p)));

async function fitted(type, source, settings) {
  const inputs = { source: () => source };
  const { state, matrix } = await type.fit(inputs, undefined, type.settings.parse(settings), options);
  expect((await type.open(state, options))(inputs)).toEqual(matrix);
  return matrix;
}

test("LSA matches scikit-learn's TruncatedSVD", async () => {
  expect([...toDense(await fitted(lsa, logCounts, { components: 4 }))]).toEqual(near(reference.lsa.scores));
  const { singularValues } = await truncatedSvd(logCounts, 4, options);
  expect([...singularValues]).toEqual(near(reference.lsa.singularValues));
});

test("whitened PCA matches scikit-learn's", async () => {
  const rows = matrixOf(Float32Array.from(reference.counts.flat()), 50);
  const projection = await principalComponents(rows, 3, { ...options, whiten: true });
  expect([...toDense(project(sparse(reference.counts), projection))]).toEqual(near(reference.pca.scores));
});

test("ICA finds scikit-learn's components, and no more than the data's rank", async () => {
  const found = await fitted(ica, sparse(reference.ica.mixed), {});
  expect(found.columns).toBe(3);
  for (let component = 0; component < 3; component++) {
    const theirs = reference.ica.scores.map((row) => row[component]);
    const matches = [0, 1, 2].map((at) => Math.abs(sampleCorrelation(column(found, at), theirs)));
    expect(Math.max(...matches)).toBeGreaterThan(0.9999);
    expect(column(found, component).reduce((sum, x) => sum + (x * x) / 300, 0)).toBeCloseTo(1, 2);
  }
});

test("components beyond the rank are zero, and the rest keep every length", async () => {
  const repeated = sparse([0, 1, 0, 1, 0, 1].map((at) => reference.counts[at]));
  const scores = await fitted(lsa, repeated, { components: 100 });
  expect(Math.hypot(...toDense(scores)) / Math.hypot(...repeated.values)).toBeCloseTo(1, 4);
  expect(column(scores, 2)).toEqual([0, 0, 0, 0, 0, 0]);
});

test.each([lsa, ica])("rows that are all zero give zeros (%#)", async (type) => {
  expect((await fitted(type, fromDense(new Float32Array(12), 3), {})).values).toHaveLength(0);
});

test("too many columns are refused, with the fix", async () => {
  await expect(fitted(lsa, { rows: 500, columns: 2e6 }, {})).rejects.toThrow(/at most 1000000 columns.*maxTerms/);
  await expect(fitted(ica, fromDense(new Float32Array(5000), 5000), {})).rejects.toThrow(/lsa.*before it/);
});
