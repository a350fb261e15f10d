import { expect, it, vi } from "vitest";
import behaviour from "../../../test/fixtures/sentiment/behaviour.json";
import { scratchFolder } from "../../../test/support/command.ts";
import { POLARITIES } from "../../base/polarity.ts";
import { openModel } from "../../scoring/open-model.ts";
import { EMPTY, lightModel, UNSUPPORTED_LANGUAGE } from "../contract.ts";
import { readAdapters } from "./accurate.ts";
import { accurateCost, TRANSFORMERS } from "./accurate-cost.ts";
import { cascadeTo } from "./cascade.ts";
import { sentiment } from "./one-text.ts";

const texts = Object.values(behaviour.kinds).flatMap((byLabel) => Object.values(byLabel).flat());
const fast = await openModel();
const SWEDISH = "Jag gillar inte den här appen";
vi.stubEnv("HF_HUB_CACHE", scratchFolder());
vi.stubEnv("HF_HUB_OFFLINE", "1");

function slowModel(classes, languages = []) {
  const asked = [];
  const model = lightModel({ name: "slow", classes, output: "probabilities", languages }, (given) => {
    asked.push(...given);
    return {
      labels: new Int32Array(given.length),
      values: Float32Array.from(given.flatMap(() => [0.5, 0.125, 0.375])),
    };
  });
  return { model, asked };
}

it("passes on only the unsure texts, and puts the answers in its own order of classes", async () => {
  const { model, asked } = slowModel(["Positive", "Negative", "Neutral"]);
  const { labels, values } = await cascadeTo("both", fast, model, 0.8).predict(["", ...texts]);
  expect(asked).toEqual(texts.filter((text) => Math.max(...Object.values(sentiment(text).probabilities)) < 0.8));
  const row = 1 + texts.indexOf(asked[0]);
  expect([POLARITIES[labels[row]], ...values.subarray(row * 3, row * 3 + 3)]).toEqual(["positive", 0.125, 0.375, 0.5]);
});

it.each([
  [[], ["It came today"]],
  [
    ["es", "sv"],
    ["El paquete llegó ayer", SWEDISH],
  ],
])("gives a model that names %j only texts that it reads", async (languages, wanted) => {
  const { model, asked } = slowModel([...POLARITIES], languages);
  await cascadeTo("both", fast, model, 1).predict(["It came today", "El paquete llegó ayer", SWEDISH]);
  expect(asked).toEqual(wanted);
});

it("refuses a model with other classes", () => {
  expect(() => cascadeTo("both", fast, slowModel(["NEGATIVE", "POSITIVE"]).model)).toThrow(/Use it alone/);
});

it("accurate asks for an encoder only when a text needs it", async () => {
  const model = await openModel("accurate");
  const { labels } = await model.predict(["I love it, it is wonderful!", "", SWEDISH]);
  expect([...labels]).toEqual([2, EMPTY, UNSUPPORTED_LANGUAGE]);
  await expect(model.predict(["Puede ser, ya veremos", "Según el precio, tal vez"])).rejects.toThrow(
    /multilingual-MiniLM/,
  );
});

it("accurate counts the downloads that its adapters will ask for", async () => {
  for (const [name, { encoder }] of Object.entries(TRANSFORMERS)) expect(readAdapters(name).encoder.name).toBe(encoder);
  const [few, many] = await Promise.all(
    [10, 10_000].map((english) => accurateCost({ english, other: 0, meanLength: 90 })),
  );
  expect([few.downloadBytes, few.seconds < many.seconds]).toEqual([TRANSFORMERS.english.bytes, true]);
});
