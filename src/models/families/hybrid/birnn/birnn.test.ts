import { expect, test, vi } from "vitest";
import { scratchFolder } from "../../../../../test/support/command.ts";
import { encoderFixture } from "../../../../../test/support/encoder-parity.ts";
import { decodeModelFile, encodeModelFile } from "../../../../base/model-file.ts";
import { restoreRecipeModel } from "../../../../recipes/model.ts";
import { loadRecipe } from "../../../../recipes/named.ts";
import { matrixOf } from "../../../../tensor/matrices.ts";
import { learn } from "../../../../training/learn.ts";
import { withSettings } from "../../../../training/settings-path.ts";
import { Dataset } from "../../dataset.ts";
import { weightedRows } from "./weighting.ts";

vi.stubEnv("TONEMILL_CACHE", scratchFolder());

// TextBlob scores "good" 0.7 and "awful" -1, and does not know "day".
test.each([
  ["boost", [1.7, 3.4, 0.7, 5, 6, 0, 14, 16, -1, 0, 0, 0]],
  ["product", [0.7, 1.4, 0, 0, 0, 0, -7, -8, 0, 0, 0, 0]],
  ["none", [1, 2, 0, 5, 6, 0, 7, 8, 0, 0, 0, 0]],
] as const)("the weighting %s scales each word's own vector, and skips stop words", (weighting, expected) => {
  const words = [["good", "the", "day"], ["awful"]];
  const vectors = matrixOf(Float32Array.of(1, 2, 3, 4, 5, 6, 7, 8), 2);
  const fed = weightedRows({ words, vectors }, { weighting, dropStopWords: true }).feed(Int32Array.of(0, 1));
  expect(fed.words.shape).toEqual([2, 2, 3]);
  expect([...fed.words.data]).toEqual(expected.map((value) => expect.closeTo(value, 5)));
  expect([...fed.mask.data]).toEqual([1, 1, 1, 0]);
});

test("mpo-birnn searches, learns, and once saved answers a text alike in any batch", async () => {
  const openings = ["it was", "the day was", "it", "the day", "and it was", "day", "never"];
  const phrases = openings.flatMap((first) => openings.map((second) => `${first} and ${second}`));
  const texts = phrases.flatMap((phrase) => [`${phrase} awful`, `${phrase} great`]);
  const labels = Int32Array.from(texts, (_, row) => row % 2);
  const data = new Dataset(texts, { classes: ["negative", "positive"], multiLabel: false, labels });
  const { train, test: held } = data.carve(0.25, 1);
  const recipe = await withSettings(await loadRecipe("mpo-birnn"), {
    "model.encoder": encoderFixture("tiny-bert"),
    "model.dimensions": 8,
    "model.units": 8,
    "model.learningRate": 0.03,
    "search.trials": 4,
  });
  const { content, search } = await learn(recipe, train, { threads: 1 });
  expect(search).toMatchObject({ optimizer: "mpa", trials: { length: 4 } });

  const model = await restoreRecipeModel(decodeModelFile(encodeModelFile(content), "model"), { threads: 1 });
  const together = await model.predict(held.texts);
  expect(together.labels.filter((label, row) => label === held.labels[row]).length).toBeGreaterThan(
    0.9 * held.texts.length,
  );
  const { values } = await model.predict(["!!!", held.texts[0], "the and"]);
  expect(values[2]).toBeCloseTo(together.values[0], 4);
  expect(values[0] + values[1]).toBeCloseTo(1, 5);
  expect((await model.predict(["!!!"])).values[0]).toBeCloseTo(values[0], 5);
});
