import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { readModelFile } from "../src/base/model-file.ts";
import { once } from "../src/base/once.ts";
import { train } from "../src/commands/train.ts";
import { chooseMapper, openMapper } from "../src/models/families/hybrid/rmdl/mapper.ts";
import { loadRecipe } from "../src/recipes/named.ts";
import { openModel } from "../src/scoring/open-model.ts";
import { scratchFolder } from "./support/command.ts";
import { encoderFixture } from "./support/encoder-parity.ts";
import { labelledRows } from "./support/labelled.ts";

const scratch = scratchFolder();
vi.stubEnv("TONEMILL_CACHE", scratch);
const options = { threads: 1, seed: 1 };
const named = await loadRecipe("ecpa-rmdl");
const model = {
  ...named.model,
  ...{ encoder: encoderFixture("tiny-bert"), resnet: encoderFixture("tiny-resnet"), alexnetStandIn: false },
  ...{
    membersPerKind: 1,
    widthShare: 0.06,
    dimensions: 8,
    maxTokens: 24,
    epochs: 4,
    learningRate: 0.02,
    iterations: 8,
  },
};

async function trained(name, changes = {}) {
  const output = join(scratch, name);
  const recipe = { ...named, model: { ...model, ...changes } };
  return { output, ...(await train(labelledRows(700), { ...options, recipe, output })) };
}

async function accuracy(path, rows) {
  const opened = await openModel(path, options);
  const { labels } = await opened.predict(rows.map(({ text }) => text));
  return rows.filter(({ label }, row) => opened.info.classes[labels[row]] === label).length / rows.length;
}

describe("ecpa-rmdl", () => {
  const first = once(() => trained("first.tm", { replay: 150 }));

  it("learns, tunes its vote, and scores from its file", async () => {
    const { output, metrics } = await first();
    expect(metrics.accuracy).toBeGreaterThan(0.9);
    expect(await accuracy(output, labelledRows(90, 2))).toBeGreaterThan(0.9);
    const { ensemble, ballot } = readModelFile(output).state;
    expect(ensemble.members.map(({ shape }) => shape.kind)).toEqual(["dnn", "rnn", "cnn"]);
    expect(ballot.numbers.flat().some(Boolean)).toBe(true);
  });

  it("answers a text alike in any batch", async () => {
    const opened = await openModel((await first()).output, options);
    const alone = await opened.predict(["rude staff"]);
    const { values } = await opened.predict(["a lovely meal, and a great room at the hotel", "rude staff", "\u200b"]);
    expect([...values.subarray(3, 6)]).toEqual(Array.from(alone.values, (value) => expect.closeTo(value, 4)));
  });

  it("learns from an update, and rehearses what the update lacks", async () => {
    const { output: from } = await first();
    const output = join(scratch, "updated.tm");
    const news = labelledRows(450, 3)
      .filter(({ label }) => label === "neutral")
      .map(({ text }) => ({ text, label: text.includes("monday") ? "negative" : "neutral" }));
    await train(news, { ...options, from, output, holdout: 0 });
    expect(await accuracy(from, news)).toBeLessThan(0.7);
    expect(await accuracy(output, news)).toBeGreaterThan(0.8);
    const positives = labelledRows(90, 2).filter(({ label }) => label === "positive");
    expect(await accuracy(output, positives)).toBeGreaterThan(0.9);
    const [before, after] = [from, output].map((path) => readModelFile(path).state);
    expect(after.ensemble.vocabulary).toEqual(before.ensemble.vocabulary);
    expect(after.replay.texts).toHaveLength(150);
  });

  it("tunes output layers, and keeps no text unless asked", async () => {
    const { output, metrics } = await trained("layers.tm", { tuning: "output-layers", resnet: null, epochs: 2 });
    expect(metrics.accuracy).toBeGreaterThan(0.9);
    const file = readFileSync(output, "latin1");
    expect(labelledRows(700).some(({ text }) => file.includes(text))).toBe(false);
  });

  it("marks each aspect term with its polarity", async () => {
    const mapper = await openMapper(await chooseMapper({ ...model, resnet: null }, options), options);
    const { pieces, summaries } = await mapper.map(["Sharp screen, hopeless battery"], false);
    const marks = Array.from(pieces.ids, (id) => pieces.vocabulary[id]).filter((piece) => !/^\d+$/.test(piece));
    expect(marks).toEqual(["positive", "negative"]);
    expect(Array.from(summaries[0].data, Math.sign)).toEqual([1, 0, 1]);
  });

  it("refuses the stand-in with an encoder that it never saw", async () => {
    await expect(chooseMapper({ ...model, alexnetStandIn: true }, options)).rejects.toThrow('"alexnetStandIn": false');
  });
});
