import { describe, expect, test } from "vitest";
import reference from "../../../../test/fixtures/classical/reference.json";
import { encodeModelFile } from "../../../base/model-file.ts";
import { measure } from "../../../evaluation/metrics.ts";
import { guessesFrom } from "../../../evaluation/outcomes.ts";
import { Random } from "../../../math/random.ts";
import { allocateSparse, fromDense } from "../../../math/sparse.ts";
import { tokenizeAll } from "../../../text/token-rows.ts";
import { loadFamily } from "../by-name.ts";

async function train({ family: name, ...settings }, examples, options = {}) {
  const family = await loadFamily(name);
  const { state } = await family.fit(examples, family.settings.parse(settings), { seed: 1, threads: 1, ...options });
  const { predict } = await family.open(state, {});
  const metricsOn = async ({ inputs, targets }) =>
    measure(targets, guessesFrom(await predict(inputs), targets.classes.length));
  return { state, predict, metricsOn };
}

const targetsOf = (labels, classCount, weights?) => ({
  classes: Array.from({ length: classCount }, (_, label) => `class ${label}`),
  multiLabel: false,
  labels: Int32Array.from(labels),
  weights: weights && Float32Array.from(weights),
});
const tableInputs = (cells, columns) => ({
  texts: new Array(cells.length / columns).fill(""),
  matrix: () => fromDense(cells, columns),
});
const textInputs = (texts) => ({ texts, tokens: () => tokenizeAll(texts) });
const largestGap = (a, b) => Math.max(...Array.from(a, (value, at) => Math.abs(value - b[at])));

const WORDS = 600;
/** Texts of twelve words, of which about `clues` are typical of the class. */
function madeUp(rows, classCount, seed, clues = 2) {
  const random = new Random(seed);
  const labels = Array.from({ length: rows }, () => random.below(classCount));
  const matrix = allocateSparse(rows, WORDS, rows * 12);
  const texts = labels.map((label, row) => {
    const words = new Set<number>();
    while (words.size < 12)
      words.add(random.uniform(0, 12) < clues ? 8 * label + random.below(8) : random.below(WORDS));
    matrix.indices.set([...words], row * 12);
    matrix.offsets[row + 1] = (row + 1) * 12;
    return [...words].map((word) => `w${word}`).join(" ");
  });
  matrix.values.fill(0.3);
  return { inputs: { ...textInputs(texts), matrix: () => matrix }, targets: targetsOf(labels, classCount) };
}

const MODELS = {
  multinomial: { family: "bayes" },
  bernoulli: { family: "bayes", distribution: "bernoulli" },
  gaussian: { family: "bayes", distribution: "gaussian", smoothing: 0.5 },
  "language model": { family: "ngram-lm" },
  svm: { family: "linear" },
  "l1 svm": { family: "linear", penalty: "l1" },
  logistic: { family: "linear", loss: "logistic" },
  tree: { family: "forest", trees: 1, bootstrap: false, featuresPerSplit: 1, minLeafRows: 3, calibrate: true },
  forest: { family: "forest", trees: 12 },
  "extra trees": { family: "forest", trees: 12, bootstrap: false, thresholds: "random" },
  boosted: { family: "boosted", rounds: 15, rowShare: 0.8, featureShare: 0.8 },
  ensemble: { family: "ensemble" },
};

test.each(reference.cases)("$model on $table in $classes classes matches its twin", async (twin) => {
  const { columns, tables, labels, weights } = reference;
  const rows = (first, count) =>
    tableInputs(tables[twin.table].slice(first * columns, (first + count) * columns), columns);
  const targets = targetsOf(
    labels.map((label) => Math.min(label, twin.classes - 1)),
    twin.classes,
    weights,
  );
  const { predict } = await train(twin.model, { inputs: rows(0, labels.length), targets });
  const probabilities = await predict(rows(twin.first, twin.expected.length / twin.classes));
  expect(largestGap(probabilities, twin.expected)).toBeLessThan(twin.model.family === "linear" ? 2e-3 : 2e-5);
});

describe.each(Object.entries(MODELS))("%s", (_, model) => {
  test("learns twenty classes", async () => {
    const { metricsOn } = await train(model, madeUp(1500, 20, 1, 5));
    expect((await metricsOn(madeUp(300, 20, 2, 5))).accuracy).toBeGreaterThan(model === MODELS.tree ? 0.6 : 0.8);
  });

  test("follows the row weights", async () => {
    const [taught, held] = [madeUp(1000, 2, 1, 1), madeUp(500, 2, 2, 1)];
    const recallWith = async (weight) => {
      const weights = Float32Array.from(taught.targets.labels, (label) => (label ? weight : 1));
      const { metricsOn } = await train(model, { ...taught, targets: { ...taught.targets, weights } });
      return (await metricsOn(held)).perClass[1].recall;
    };
    const gain = (await recallWith(4)) - (await recallWith(0.25));
    // Full-grown trees end in pure leaves whatever the weights, so only their choice of splits moves, either way.
    expect(model.family === "forest" ? Math.abs(gain) : gain).toBeGreaterThan(0.01);
  });

  test("copes with three rows, one of them empty, and a class without rows", async () => {
    const inputs = { ...tableInputs([1, 0, 0, 1, 0, 0], 2), ...textInputs(["good", "bad", ""]) };
    const probabilities = await (await train(model, { inputs, targets: targetsOf([0, 1, 1], 3) })).predict(inputs);
    for (let row = 0; row < 3; row++)
      expect(probabilities.subarray(3 * row, 3 * row + 3).reduce((a, b) => a + b)).toBeCloseTo(1);
    expect(guessesFrom(probabilities, 3).labels).not.toContain(2);
  });
});

test.each(["svm", "l1 svm", "logistic", "extra trees", "boosted"])(
  "%s is the same on any number of threads",
  async (name) => {
    const examples = madeUp(9000, 3, 1);
    const [alone, shared] = [await train(MODELS[name], examples), await train(MODELS[name], examples, { threads: 3 })];
    expect(encodeModelFile(shared.state).equals(encodeModelFile(alone.state))).toBe(true);
  },
);

test.each(["multinomial", "bernoulli", "language model", "svm", "l1 svm", "logistic", "tree"])(
  "%s is calibrated",
  async (name) => {
    const { metricsOn } = await train(MODELS[name], madeUp(2000, 3, 1));
    expect((await metricsOn(madeUp(3000, 3, 2))).probabilities.expectedCalibrationError).toBeLessThan(0.06);
  },
);

describe("training further", () => {
  const [first, second, held] = [madeUp(2000, 3, 1), madeUp(30, 3, 2), madeUp(2000, 3, 3)];

  test.each(["multinomial", "bernoulli", "gaussian", "language model"])("%s equals training at once", async (name) => {
    const model = { ...MODELS[name], calibrate: false };
    const { state } = await train(model, first);
    const before = encodeModelFile(state);
    const twice = await train(model, first, { previous: state });
    const weights = new Float32Array(2000).fill(2);
    const once = await train(model, { ...first, targets: { ...first.targets, weights } });
    expect(largestGap(await twice.predict(held.inputs), await once.predict(held.inputs))).toBeLessThan(1e-4);
    expect(encodeModelFile(state).equals(before)).toBe(true);
  });

  test.each(["svm", "l1 svm", "logistic"])("%s keeps what it knew, and learns more", async (name) => {
    const accuracyOf = async ({ metricsOn }) => (await metricsOn(held)).accuracy;
    const [large, small] = [await train(MODELS[name], first), await train(MODELS[name], second)];
    const nudged = await train(MODELS[name], second, { previous: large.state });
    const grown = await train(MODELS[name], first, { previous: small.state });
    expect(await accuracyOf(nudged)).toBeGreaterThan((await accuracyOf(large)) - 0.01);
    expect(await accuracyOf(grown)).toBeGreaterThan((await accuracyOf(large)) - 0.03);
    expect(await accuracyOf(small)).toBeLessThan((await accuracyOf(large)) - 0.05);
  });
});

test("the language model follows the add-k formula", async () => {
  const examples = { inputs: textInputs(["a b", "b a a"]), targets: targetsOf([0, 1], 2) };
  const { predict } = await train({ family: "ngram-lm", backOff: false, calibrate: false }, examples);
  // With a, b and the end, V is 3. The factors are P(a | start), P(b | a) and P(end | b).
  const [first, second] = [(2 / 4) * (2 / 4) * (2 / 4), (1 / 4) * (1 / 5) * (1 / 4)];
  expect((await predict(textInputs(["a b"])))[0]).toBeCloseTo(first / (first + second), 5);
});

test("extra trees split values of both signs", async () => {
  const { columns, tables, labels } = reference;
  const examples = {
    inputs: tableInputs(tables.signed.slice(0, labels.length * columns), columns),
    targets: targetsOf(labels, 3),
  };
  const { metricsOn } = await train({ ...MODELS["extra trees"], trees: 1 }, examples);
  expect((await metricsOn(examples)).accuracy).toBe(1);
});

test("an ensemble is the weighted mean of its members, or their vote", async () => {
  const examples = madeUp(200, 3, 1);
  const members = [MODELS.multinomial, MODELS.gaussian].map((model) => ({ ...model, calibrate: false }));
  const [a, b] = await Promise.all(
    members.map(async (model) => (await train(model, examples)).predict(examples.inputs)),
  );
  const ensemble = { family: "ensemble", members: [{ ...members[0], weight: 3 }, members[1]] };
  const soft = await (await train(ensemble, examples)).predict(examples.inputs);
  const hard = await (await train({ ...ensemble, voting: "hard" }, examples)).predict(examples.inputs);
  expect(
    largestGap(
      soft,
      a.map((value, at) => 0.75 * value + 0.25 * b[at]),
    ),
  ).toBeLessThan(1e-6);
  expect(guessesFrom(hard, 3).labels).toEqual(guessesFrom(a, 3).labels);
  expect(hard.every((share) => [0, 0.25, 0.75, 1].includes(share))).toBe(true);
});

test("wrong settings and features get a clear error", async () => {
  const negative = { inputs: tableInputs([1, -1], 1), targets: targetsOf([0, 1], 2) };
  await expect(train(MODELS.multinomial, negative)).rejects.toThrow(/never negative/);
  await expect(train({ family: "linear", loss: "hinge", penalty: "l1" }, negative)).rejects.toThrow(/l1 penalty needs/);
  await expect(
    train({ family: "ensemble", members: [MODELS.svm, { family: "bayes", c: 1 }] }, negative),
  ).rejects.toThrow(/Unrecognized key/);
});
