import { expect, test, vi } from "vitest";
import { scratchFolder } from "../../../../../test/support/command.ts";
import { encoderFixture } from "../../../../../test/support/encoder-parity.ts";
import { decodeModelFile, encodeModelFile } from "../../../../base/model-file.ts";
import { fitRecipe } from "../../../../recipes/fit.ts";
import { restoreRecipeModel } from "../../../../recipes/model.ts";
import { parseRecipe } from "../../../../recipes/recipe.ts";
import { Dataset } from "../../dataset.ts";

vi.stubEnv("TONEMILL_CACHE", scratchFolder());

const encoder = encoderFixture("tiny-bert");
const options = { threads: 1 };
const OPENINGS = ["it was", "the day was", "it", "the day", "and it was", "day"];
const phrases = OPENINGS.flatMap((first) => OPENINGS.map((second) => `${first} and ${second}`));
const texts = phrases.flatMap((phrase) => [`${phrase} awful`, `${phrase} great`]);
const labels = Int32Array.from(texts, (_, row) => row % 2);

test.each([
  [
    "frozen word vectors",
    { model: { family: "network", architecture: "cnn", encoder, dimensions: 6, epochs: 20, learningRate: 0.02 } },
  ],
  [
    "sentence vectors",
    { features: [{ type: "embedding", encoder, scale: "standard" }], model: { family: "kelm", c: 100, gamma: 0.05 } },
  ],
])("a saved model on %s has learned, and reads new words the same in any batch", async (_, recipe) => {
  const data = new Dataset(texts, { classes: ["negative", "positive"], multiLabel: false, labels });
  const { content } = await fitRecipe(await parseRecipe(recipe), data, options);
  const open = () => restoreRecipeModel(decodeModelFile(encodeModelFile(content), "model"), options);
  const model = await open();
  const right = (await model.predict(texts)).labels.filter((label, row) => label === labels[row]);
  expect(right.length / texts.length).toBeGreaterThan(0.9);

  const { values } = await model.predict(["it was best", "it was never", "<br>"]);
  expect(values[0]).not.toBeCloseTo(values[2], 4);
  const fresh = await open();
  expect((await fresh.predict(["<br>"])).values[0]).toBeCloseTo(values[4], 4);
  expect((await fresh.predict(["it was never"])).values[0]).toBeCloseTo(values[2], 4);
});
