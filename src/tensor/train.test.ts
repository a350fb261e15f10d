import { describe, expect, it } from "vitest";
import { argmax } from "../math/probability.ts";
import { Random } from "../math/random.ts";
import { sequenceRows } from "./batches.ts";
import { openClassifier, trainClassifier } from "./classifier.ts";
import { conv1d, dense, masked, maskedMax } from "./layers.ts";
import { relu } from "./ops/activations.ts";
import { dropout } from "./ops/dropout.ts";
import { gather } from "./ops/shape.ts";
import { uniform } from "./weights.ts";

const network = (graph) => {
  const mask = graph.input("mask", ["batch", "length"]);
  const words = gather(graph.table("words", [30, 8], uniform(0.1)), graph.input("ids", ["batch", "length"], "int32"));
  return dense(dropout(maskedMax(relu(conv1d(masked(words, mask), "conv", 8, 3)), mask), 0.1), "output", 2);
};

/** Word 1 or 2 gives the class away; words 20 and up never occur. */
function labelled(count, seed, relabel = (label) => label) {
  const random = new Random(seed);
  const labels = new Int32Array(count).map(() => random.below(2));
  const filler = () => Array.from({ length: random.below(8) }, () => 3 + random.below(17));
  const texts = Array.from(labels, (label) => random.shuffle([label + 1, ...filler()]));
  const offsets = new Int32Array(count + 1);
  for (const [row, text] of texts.entries()) offsets[row + 1] = offsets[row] + text.length;
  const rows = sequenceRows({ offsets, ids: Int32Array.from(texts.flat()) });
  return { rows, targets: { classes: ["a", "b"], multiLabel: false, labels: labels.map(relabel) } };
}

const options = { epochs: 4, batchSize: 16, optimizer: { name: "adam", learningRate: 0.02 }, seed: 1, threads: 1 };
const training = labelled(200, 1);
const validation = labelled(50, 2);

async function predict(weights, multiLabel = false) {
  return (await openClassifier(network, { weights, multiLabel }, options)).run(validation.rows);
}

describe("the training loop", () => {
  it("learns, and predicts rows in their own order", async () => {
    const { weights, history } = await trainClassifier(network, { training, validation }, options);
    expect(history.at(-1).validationAccuracy).toBe(1);
    const values = await predict(weights);
    expect(validation.targets.labels.map((_, row) => argmax(values, row * 2, 2))).toEqual(validation.targets.labels);
  });

  it("leaves the rows of unseen words alone", async () => {
    const words = new Float32Array(240).fill(0.5);
    const optimizer = { name: "adamw", learningRate: 0.02 };
    await trainClassifier(network, { training }, { ...options, optimizer, weights: { words } });
    expect(new Set(words.subarray(160))).toEqual(new Set([0.5]));
    expect(words[8]).not.toBe(0.5);
  });

  it("stops early and returns the best epoch's weights", async () => {
    const data = { training, validation: labelled(50, 2, (label) => 1 - label) };
    const stopped = await trainClassifier(network, data, { ...options, epochs: 20, patience: 2 });
    const first = await trainClassifier(network, data, { ...options, shouldStop: () => true });
    expect([stopped.history.length, first.history.length]).toEqual([3, 1]);
    expect(stopped.weights).toEqual(first.weights);
  });

  it("resumes to exactly the result of an unbroken run", async () => {
    let saved: unknown;
    const save = async (state) => {
      saved = structuredClone(state);
    };
    const resumable = { ...options, checkpoint: { load: () => saved, save } };
    await trainClassifier(network, { training }, { ...resumable, shouldStop: (history) => history.length === 2 });
    const resumed = await trainClassifier(network, { training }, resumable);
    expect(resumed).toEqual(await trainClassifier(network, { training }, options));
    expect(resumed).not.toEqual(await trainClassifier(network, { training }, { ...options, seed: 2 }));
  });

  it.each([
    ["soft targets", false, [0.3, 0.7]],
    ["independent labels", true, [0.9, 0.6]],
  ])("fits %s", async (_, multiLabel, shares) => {
    const values = new Float32Array(400).map((_, at) => shares[at % 2]);
    const data = { training: { ...training, targets: { ...training.targets, multiLabel, values } } };
    const [first, second] = await predict((await trainClassifier(network, data, options)).weights, multiLabel);
    expect(first).toBeCloseTo(shares[0], 1);
    expect(second).toBeCloseTo(shares[1], 1);
  });

  it("ignores rows of weight zero", async () => {
    const targets = { ...training.targets, weights: Float32Array.from(training.targets.labels) };
    const values = await predict(
      (await trainClassifier(network, { training: { ...training, targets } }, options)).weights,
    );
    expect(Math.min(...values.filter((_, at) => at % 2))).toBeGreaterThan(0.9);
  });

  it("says so when training diverges", async () => {
    const optimizer = { name: "adam", learningRate: 1e30 };
    await expect(trainClassifier(network, { training }, { ...options, optimizer })).rejects.toThrow(/learning rate/);
  });
});
