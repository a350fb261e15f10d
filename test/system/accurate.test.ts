import { expect, it } from "vitest";
import { POLARITIES } from "../../src/base/polarity.ts";
import { readAdapters } from "../../src/models/built-in/accurate.ts";
import { openFinetuned } from "../../src/models/families/neural/finetune/family.ts";
import { predictionsOf } from "../../src/models/predictions.ts";

it.each([
  ["english", ["I would not wish this hotel on anyone", "The ferry leaves at ten", "The staff were so kind to us"]],
  [
    "multilingual",
    [
      "No volvería a este hotel ni gratis",
      "Das Treffen findet am Montag in Berlin statt",
      "Personel çok ilgiliydi, teşekkürler",
    ],
  ],
])("the %s adapters fit the hub's encoder", async (name, texts) => {
  const classify = await openFinetuned(readAdapters(name), { precision: "int8" });
  const { labels } = predictionsOf({ info: { classes: POLARITIES } }, texts, await classify(texts));
  expect([...labels]).toEqual([0, 1, 2]);
});
