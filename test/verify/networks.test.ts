import { expect, test } from "vitest";
import { dataFolder, readDataSet } from "../../scripts/data-sets.ts";
import { holdOut } from "../../src/evaluation/splits.ts";
import { Random } from "../../src/math/random.ts";
import { Dataset } from "../../src/models/families/dataset.ts";
import { fitRecipe } from "../../src/recipes/fit.ts";
import { restoreRecipeModel } from "../../src/recipes/model.ts";
import { loadRecipe } from "../../src/recipes/named.ts";

const THREE = ["negative", "neutral", "positive"];
const options = { threads: 1 };

function datasetOf(file, classes, most) {
  const all = readDataSet(dataFolder(), file).filter(({ label }) => classes.includes(label));
  const rows = new Random(1).shuffle(all).slice(0, most);
  const labels = Int32Array.from(rows, ({ label }) => classes.indexOf(label));
  return new Dataset(
    rows.map(({ text }) => text),
    { classes, multiLabel: false, labels },
  );
}

async function figuresOf(recipe, { train, test }) {
  const { content, history } = await fitRecipe(await loadRecipe(recipe), train, options);
  const { labels } = await (await restoreRecipeModel(content, options)).predict(test.texts);
  const share = (rows) => rows.filter((row) => labels[row] === test.labels[row]).length / rows.length;
  const rows = [...labels.keys()];
  const recalls = test.targets.classes.map((_, label) => share(rows.filter((row) => test.labels[row] === label)));
  const figures = { accuracy: share(rows), recall: recalls.reduce((sum, recall) => sum + recall) / recalls.length };
  console.log(recipe, { trainRows: train.texts.length, testRows: rows.length, epochs: history?.length, ...figures });
  return figures;
}

test.each([
  [THREE, 0.87],
  [["negative", "positive"], 0.9],
])("lstm reaches the published accuracy on COVIDSenti's %s", async (classes, published) => {
  const data = datasetOf("covidsenti/all", classes);
  const { accuracy } = await figuresOf("lstm", data.divide(holdOut(data, 0.2, 1)));
  expect(accuracy).toBeGreaterThanOrEqual(published);
});

test("with 500 labels, embed-logistic beats svm on 2,000 of TweetEval's test rows", async () => {
  const fold = {
    train: datasetOf("tweeteval-sentiment/train", THREE, 500),
    test: datasetOf("tweeteval-sentiment/test", THREE, 2000),
  };
  const [embedded, words] = [await figuresOf("embed-logistic", fold), await figuresOf("svm", fold)];
  expect(embedded.accuracy).toBeGreaterThan(words.accuracy);
  expect(embedded.recall).toBeGreaterThan(words.recall);
});
