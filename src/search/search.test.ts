import { describe, expect, test, vi } from "vitest";
import { OPTIMIZER_NAMES } from "./optimizers.ts";
import { search } from "./search.ts";
import { valueAt } from "./space.ts";

const space = {
  rate: { type: "log", min: 1e-5, max: 1 },
  batch: { type: "log-integer", min: 4, max: 256 },
  dropout: { type: "continuous", min: 0, max: 0.8 },
  cell: { type: "categorical", values: ["rnn", "gru", "lstm"] },
};
const error = async ({ rate, batch, dropout, cell }) =>
  Math.log10(rate / 0.01) ** 2 + Math.log2(batch / 16) ** 2 + (5 * dropout - 1) ** 2 + (cell === "lstm" ? 0 : 1);

test("finds a mix of log, integer and categorical settings", async () => {
  const { best } = await search(error, space, { optimizer: "mpa", evaluations: 600, population: 10 });
  expect(best).toEqual({ rate: expect.closeTo(0.01, 2), batch: 16, dropout: expect.closeTo(0.2, 1), cell: "lstm" });
});

test("the start point is the first trial, exactly", async () => {
  const start = { rate: 0.001, batch: 32, dropout: 0.3, cell: "gru" };
  const { trials } = await search(error, space, { optimizer: "hho", evaluations: 3, start });
  expect(trials[0].point).toEqual(start);
});

test("each whole number of a range is equally likely", () => {
  const values = Array.from({ length: 30 }, (_, at) => valueAt({ type: "integer", min: -1, max: 1 }, (at + 0.5) / 30));
  expect([-1, 0, 1].map((value) => values.filter((drawn) => drawn === value).length)).toEqual([10, 10, 10]);
});

describe.each(OPTIMIZER_NAMES)("%s", (optimizer) => {
  test.each([{ evaluations: 40 }, { seconds: 60 }])("resumes from recorded trials with budget %o", async (budget) => {
    let now = 0;
    const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
    const objective = vi.fn(async (point) => {
      now += 1000 + 4 * point.batch;
      return point.cell === "rnn" ? Number.NaN : error(point);
    });
    const whole = await search(objective, space, { optimizer, ...budget });
    objective.mockClear();
    const replay = JSON.parse(JSON.stringify(whole.trials.slice(0, 17)));
    const saved = [];
    const resumed = await search(objective, space, { optimizer, ...budget, replay, onTrial: (one) => saved.push(one) });
    clock.mockRestore();
    expect(resumed).toEqual(whole);
    expect(saved).toEqual(whole.trials.slice(17));
    expect(objective).toHaveBeenCalledTimes(whole.trials.length - 17);
  });

  test("tries no point twice, and ends when a small space runs out", async () => {
    const small = { depth: { type: "integer", min: 1, max: 3 }, bias: { type: "categorical", values: [true, false] } };
    const { trials, best } = await search(({ depth, bias }) => depth - bias, small, { optimizer, evaluations: 50 });
    expect(new Set(trials.map(({ point }) => JSON.stringify(point))).size).toBe(trials.length);
    expect(best).toEqual({ depth: 1, bias: true });
  });
});

test("trials of another search are refused", async () => {
  const { trials } = await search(error, space, { optimizer: "mpa", evaluations: 5, seed: 1 });
  const other = search(error, space, { optimizer: "mpa", evaluations: 5, seed: 2, replay: trials });
  await expect(other).rejects.toThrow(/trial 1 is from another search/);
});

test("a faulty space names the setting", async () => {
  const faulty = search(error, { rate: { type: "log", min: 0, max: 1 } }, { optimizer: "mpa", evaluations: 5 });
  await expect(faulty).rejects.toThrow(/above 0.*rate/s);
});
