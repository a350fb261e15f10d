import { appendFileSync, cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "../../../../../test/support/command.ts";
import { encoderFixture, largestGap } from "../../../../../test/support/encoder-parity.ts";
import { decodeModelFile, encodeModelFile } from "../../../../base/model-file.ts";
import { argmax } from "../../../../math/probability.ts";
import { family } from "./family.ts";

const scratch = scratchFolder();
const options = { seed: 1, threads: 1 };

function examples(...cues) {
  const labels = new Int32Array(64).map((_, row) => row % 2);
  const texts = Array.from(labels, (label, row) => `${"the day was ".repeat(row % 3)}${cues[label]}`);
  return { inputs: { texts }, targets: { classes: ["down", "up"], multiLabel: false, labels } };
}
const data = examples("bad", "good");

function finetune(changes = {}, more = {}, rows = data) {
  const settings = { encoder: encoderFixture("tiny-bert"), learningRate: 0.02, epochs: 8, batchSize: 8, ...changes };
  return family.fit(rows, family.settings.parse(settings), { ...options, ...more });
}

async function predict(state, texts) {
  return (await family.open(decodeModelFile(encodeModelFile(state), "model"), options)).predict({ texts });
}

async function expectLearned(state, { inputs, targets }) {
  const values = await predict(state, inputs.texts);
  expect(targets.labels.map((_, row) => argmax(values, row * 2, 2))).toEqual(targets.labels);
}

describe("finetune", () => {
  it.each([
    {},
    { layers: 1, pooling: "mean", epochs: 20 },
    { adapterRank: 2 },
    { adapterRank: 2, frozenPrecision: "int8" },
  ])("learns with %o", async (changes) => {
    await expectLearned((await finetune(changes)).state, data);
  });

  it.each([0, 2])("predicts from the stored model what training measured, at rank %i", async (adapterRank) => {
    const { state, history } = await finetune({ epochs: 1, adapterRank }, { validation: data });
    const values = await predict(state, data.inputs.texts);
    const loss = data.targets.labels.reduce((sum, label, row) => sum - Math.log(values[row * 2 + label]), 0) / 64;
    expect(loss).toBeCloseTo(history[0].validationLoss, 4);
  });

  it("stores only what it trained, and refuses an encoder that has changed or gone", async () => {
    const encoder = join(scratch, "encoder");
    cpSync(encoderFixture("tiny-bert"), encoder, { recursive: true });
    const { state } = await finetune({ encoder, layers: 0, epochs: 1 });
    expect(Object.keys(state.weights)).toEqual(["output.weight", "output.bias"]);
    appendFileSync(join(encoder, "model.safetensors"), " ");
    await expect(family.open(state, options)).rejects.toThrow(/has changed/);
    rmSync(encoder, { recursive: true });
    await expect(family.open(state, options)).rejects.toThrow(/Put that folder back/);
  });

  it.each([0, 2])("keeps what it knew when it trains on, at rank %i", async (adapterRank) => {
    const { state: previous } = await finetune({ adapterRank });
    const { state } = await finetune(
      { epochs: 1, learningRate: 1e-9, adapterRank },
      { previous },
      examples("awful", "great"),
    );
    const { texts } = data.inputs;
    expect(largestGap(await predict(state, texts), await predict(previous, texts))).toBeLessThan(1e-5);
  });

  it("resumes from a checkpoint of the same run, and from no other", async () => {
    const checkpoint = join(scratch, "checkpoint");
    await finetune({ epochs: 2 }, { checkpoint, shouldStop: () => true });
    const stages = new Set();
    const resumed = await finetune({ epochs: 2 }, { checkpoint, onProgress: ({ stage }) => stages.add(stage) });
    expect([...stages]).toEqual(["Training, epoch 2 of 2"]);
    expect(resumed).toEqual(await finetune({ epochs: 2 }));
    await expect(finetune({ epochs: 2 }, { checkpoint }, examples("a", "b"))).rejects.toThrow(/have changed/);
  });
});
