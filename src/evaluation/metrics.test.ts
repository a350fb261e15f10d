import { describe, expect, test } from "vitest";
import reference from "../../test/fixtures/evaluation/reference.json";
import { Random } from "../math/random.ts";
import { measure } from "./metrics.ts";
import { guessesFrom } from "./outcomes.ts";
import { differencesFrom, holm, mcNemar } from "./significance.ts";
import { worstErrors } from "./worst-errors.ts";

const classes = ["a", "b", "c", "d"];
const truthOf = (labels, names = ["a", "b"]) => ({
  classes: names,
  multiLabel: false,
  labels: Int32Array.from(labels),
});
const close = (value) => {
  if (typeof value === "number") return expect.closeTo(value, 7);
  return Array.isArray(value)
    ? value.map(close)
    : Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, close(inner)]));
};
const flipping = (labels, chance, random) => ({
  labels: labels.map((label) => (random.uniform() < chance ? 1 - label : label)),
});

describe("metrics", () => {
  test("match scikit-learn for many classes", () => {
    const { labels, probabilities, expected } = reference.multiClass;
    expect(measure(truthOf(labels, classes), guessesFrom(Float32Array.from(probabilities), 4))).toMatchObject(
      close(expected),
    );
  });

  test("match scikit-learn for several labels a row", () => {
    const { values, probabilities, expected } = reference.multiLabel;
    const truth = {
      classes,
      multiLabel: true,
      labels: new Int32Array(values.length / 4),
      values: Float32Array.from(values),
    };
    expect(measure(truth, guessesFrom(Float32Array.from(probabilities), 4))).toMatchObject(close(expected));
  });

  test("count an unscored row as wrong, whatever its probabilities say", () => {
    const probabilities = Float32Array.of(0.9, 0.1, 0.9, 0.1, 0.9, 0.1, 0.2, 0.8);
    const metrics = measure(truthOf([0, 0, 0, 1]), { labels: Int32Array.of(0, 0, -2, 1), probabilities });
    expect(metrics).toMatchObject({
      accuracy: 0.75,
      unscored: 1,
      baseline: { answer: ["a"], accuracy: 0.75, macroRecall: 0.5 },
    });
    expect(metrics.perClass[0]).toMatchObject({ precision: 1, recall: 2 / 3, support: 3 });
    expect(metrics.probabilities.curves[0].rocAuc).toBeCloseTo(2 / 3);
    expect(metrics.probabilities.expectedCalibrationError).toBeCloseTo((0.1 + 0.1 + 0.2) / 3);
  });

  test("give the interval that the binomial gives on a large set", () => {
    const truth = truthOf(Array.from({ length: 100_000 }, (_, row) => row % 2));
    const { accuracy, intervals } = measure(truth, flipping(truth.labels, 0.2, new Random(1)));
    const margin = 1.96 * Math.sqrt((accuracy * (1 - accuracy)) / 100_000);
    expect((intervals.accuracy.high - accuracy) / margin).toBeCloseTo(1, 0.6);
    expect((accuracy - intervals.accuracy.low) / margin).toBeCloseTo(1, 0.6);
  });

  test("do not claim certainty from a few right answers", () => {
    const truth = truthOf([0, 1, 0, 1, 0, 1, 0, 1, 0, 1]);
    const { intervals } = measure(truth, truth);
    expect(intervals.accuracy).toEqual({ low: expect.closeTo(0.6915, 3), high: 1 });
    expect(intervals.macroF1.low).toBeLessThan(0.8);
  });

  test("refuse an empty set", () => {
    expect(() => measure(truthOf([]), { labels: new Int32Array() })).toThrow(/no labelled rows/);
  });
});

describe("significance", () => {
  test("matches statsmodels", () => {
    for (const [first, second, pValue] of reference.mcNemar) expect(mcNemar(first, second)).toBeCloseTo(pValue, 8);
    expect(holm(reference.holm[0])).toEqual(close(reference.holm[1]));
  });

  test("tells a worse model from an equal one", () => {
    const random = new Random(2);
    const truth = truthOf(Array.from({ length: 2000 }, (_, row) => row % 2));
    const [best, equal, worse] = [0.2, 0.2, 0.3].map((chance) => flipping(truth.labels, chance, random));
    const differences = differencesFrom(truth, best, [equal, worse]);
    expect(differences.map(({ significant }) => significant)).toEqual([false, true]);
    expect(differences[0].accuracy.low * differences[0].accuracy.high).toBeLessThan(0);
    expect(differences[1].macroF1.high).toBeLessThan(-0.05);
  });
});

test("the worst errors come surest first, each text once", () => {
  const guesses = guessesFrom(Float32Array.of(0.25, 0.75, 0, 1, 1, 0, 0, 1), 2);
  expect(worstErrors(truthOf([0, 0, 0, 0]), guesses, ["unsure", "sure", "right", "sure"])).toEqual([
    { text: "sure", truth: ["a"], guess: ["b"], confidence: 1 },
    { text: "unsure", truth: ["a"], guess: ["b"], confidence: 0.75 },
  ]);
});
