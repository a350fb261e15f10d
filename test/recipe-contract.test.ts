// What every named recipe for whole texts must do. Those that download an encoder get the tiny one.
import { describe, expect, test, vi } from "vitest";
import { decodeModelFile, encodeModelFile } from "../src/base/model-file.ts";
import { once } from "../src/base/once.ts";
import { isAspectFamily } from "../src/models/aspects/families.ts";
import { EMPTY } from "../src/models/contract.ts";
import { FAMILY_NAMES } from "../src/models/families/by-name.ts";
import { fitRecipe } from "../src/recipes/fit.ts";
import { restoreRecipeModel } from "../src/recipes/model.ts";
import { loadRecipe, recipeNames } from "../src/recipes/named.ts";
import { loadData } from "../src/training/load.ts";
import { checkSearch } from "../src/training/search-recipe.ts";
import { withSettings } from "../src/training/settings-path.ts";
import { scratchFolder } from "./support/command.ts";
import { labelledRows, withShuffledLabels } from "./support/labelled.ts";
import { asPaths, TINY_ENCODER, TINY_RMDL } from "./support/tiny-recipes.ts";

/** Upper limits on the sizes that a recipe has, which keep the suite quick. */
const SMALL = { epochs: 8, units: 16, filters: 16, dimensions: 16, batchSize: 16, trees: 20, rounds: 20 };
const QUICK_RATE = 0.02;
const TINY = { rmdl: TINY_RMDL, finetune: { learningRate: 0.01, batchSize: 8, epochs: 12, patience: 12 } };
const TRAINING = labelledRows(150);
const TESTING = labelledRows(150, 2);
const texts = TESTING.map(({ text }) => text);

const named = await Promise.all(recipeNames().map(loadRecipe));
const forTexts = named.filter(({ model }) => !isAspectFamily(model.family));
const scratch = scratchFolder();
vi.stubEnv("TONEMILL_CACHE", scratch);

function shrunk(recipe) {
  const { model, features } = recipe;
  const sizes = Object.entries(SMALL).filter(([key, most]) => model[key] > most);
  const rate = model.epochs && model.learningRate < QUICK_RATE ? [["learningRate", QUICK_RATE]] : [];
  const encoders = features.flatMap(({ encoder }, at) => (encoder ? [[`features.${at}.encoder`, TINY_ENCODER]] : []));
  return withSettings(recipe, {
    ...asPaths({
      ...Object.fromEntries([...sizes, ...rate]),
      ...(model.encoder && { encoder: TINY_ENCODER }),
      ...TINY[model.family],
    }),
    ...Object.fromEntries(encoders),
  });
}

async function fitted(recipe, rows, threads = 1) {
  const { data } = await loadData(rows, {}, () => {});
  return (await fitRecipe(await shrunk(recipe), data, { seed: 7, threads })).content;
}

async function accuracy(model, rows) {
  const { labels } = await model.predict(rows.map(({ text }) => text));
  return rows.filter(({ label }, row) => model.info.classes[labels[row]] === label).length / rows.length;
}

const near = (values) => Array.from(values, (value) => expect.closeTo(value, 4));

test.each(named)("$name describes itself, and its ranges suit its settings", async (recipe) => {
  expect(recipe.description).not.toBe("");
  await checkSearch(recipe, { optimizer: "random", space: { ...recipe.search?.space, ...recipe.tunable } });
});

test("the named recipes cover every family", () => {
  expect(new Set(forTexts.map(({ model }) => model.family))).toEqual(new Set(FAMILY_NAMES));
});

describe.each(forTexts)("$name", (recipe) => {
  const trained = once(async () => {
    const content = await fitted(recipe, TRAINING);
    const model = await restoreRecipeModel(content, { threads: 1 });
    return { content, model, predictions: await model.predict(texts) };
  });

  test("learns, and gives probabilities", async () => {
    const { model, predictions } = await trained();
    expect(await accuracy(model, TESTING)).toBeGreaterThan(0.7);
    const totals = texts.map((_, row) => predictions.values.subarray(row * 3, row * 3 + 3).reduce((a, b) => a + b));
    expect(totals).toEqual(near(texts.map(() => 1)));
  });

  test("scores at chance when the labels are shuffled", async () => {
    const guessing = await restoreRecipeModel(await fitted(recipe, withShuffledLabels(TRAINING)), { threads: 1 });
    expect(Math.abs((await accuracy(guessing, withShuffledLabels(TESTING, 2))) - 1 / 3)).toBeLessThan(0.13);
  });

  // A network's sums depend on the number of threads once it is larger than it is here.
  const threads = recipe.model.epochs && recipe.model.family !== "fast" ? 1 : 3;
  test(`writes the same file again on ${threads} threads`, async () => {
    const { content } = await trained();
    expect(encodeModelFile(await fitted(recipe, TRAINING, threads)).equals(encodeModelFile(content))).toBe(true);
  });

  test("predicts the same after saving", async () => {
    const { content, predictions } = await trained();
    const reopened = await restoreRecipeModel(decodeModelFile(encodeModelFile(content), "model"), { threads: 1 });
    expect(await reopened.predict(texts)).toEqual(predictions);
    if (!reopened.native) expect(reopened.predictSync(texts)).toMatchObject(predictions);
  });

  test("answers a text alike in any batch, and leaves a blank one unscored", async () => {
    const { model, predictions } = await trained();
    const { labels, values } = await model.predict([
      " \n",
      texts[5],
      "wholly unheard of, and longer than any other text",
      texts[2],
    ]);
    expect([labels[0], labels[2] >= 0]).toEqual([EMPTY, true]);
    expect([...values.slice(3, 6), ...values.slice(9)]).toEqual(
      near([...predictions.values.slice(15, 18), ...predictions.values.slice(6, 9)]),
    );
    expect((await model.predict([])).labels).toHaveLength(0);
  });
});
