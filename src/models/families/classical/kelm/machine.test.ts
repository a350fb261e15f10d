import { describe, expect, test } from "vitest";
import reference from "../../../../../test/fixtures/kernels/reference.json";
import { Random } from "../../../../math/random.ts";
import { fromDense, takeRows } from "../../../../math/sparse.ts";
import { matrixOf } from "../../../../tensor/matrices.ts";
import { totalVariance } from "./kernel.ts";
import { fitExact, fitNystrom, openMachine } from "./machine.ts";

const options = { threads: 1 };
const sparse = (rows) => fromDense(rows.flat(), rows[0].length);

describe.each(Object.entries(reference.kelm))("on %s rows", (_, data) => {
  const problemOf = (copies) => {
    const repeated = (rows) => Array(copies).fill(rows).flat();
    return {
      matrix: sparse(repeated(data.train)),
      wanted: matrixOf(Float32Array.from(repeated(data.wanted).flat()), 3),
      rowWeights: Float32Array.from(repeated(data.weights), (weight) => weight / copies),
      gamma: data.gamma,
      c: data.c,
    };
  };
  const problem = problemOf(1);
  const expectScores = async (machine, expected) => {
    const { run, release } = await openMachine(machine, options);
    const scores = await run(sparse(data.test)).finally(release);
    expect([...scores]).toEqual(expected.flat().map((score) => expect.closeTo(score, 3)));
  };

  test("the exact machine matches scikit-learn's KernelRidge", async () => {
    expect(totalVariance(problem.matrix)).toBeCloseTo(data.variance, 4);
    await expectScores(await fitExact(problem, options), data.exact);
  });

  test("the Nyström machine matches Nystroem and Ridge", async () => {
    await expectScores(await fitNystrom(problem, takeRows(problem.matrix, data.landmarks), options), data.nystrom);
  });

  test("copies of rows and landmarks, over several blocks, change nothing", async () => {
    const twice = takeRows(problem.matrix, [...data.landmarks, ...data.landmarks]);
    await expectScores(await fitNystrom(problemOf(45), twice, options), data.nystrom);
  });
});

test("both machines are the same on any number of threads", async () => {
  const random = new Random(1);
  const draws = (count) => new Float32Array(count).map(() => random.normal());
  const problemOf = (rows) => ({
    matrix: fromDense(draws(rows * 7), 7),
    wanted: matrixOf(draws(rows * 3), 3),
    rowWeights: new Float32Array(rows).fill(1),
    gamma: 0.1,
    c: 1,
  });
  const [small, large] = [problemOf(301), problemOf(1061)];
  const fitBoth = async (threads) => [
    (await fitExact(small, { threads })).coefficients,
    (await fitNystrom(large, small.matrix, { threads })).coefficients,
  ];
  expect(await fitBoth(3)).toEqual(await fitBoth(1));
});
