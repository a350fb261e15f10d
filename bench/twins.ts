// Runs a classical recipe and its scikit-learn or XGBoost twin on the same files, with the same settings.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type DataRow, readDataSet } from "../scripts/data-sets.ts";
import { packageFile } from "../src/base/package.ts";
import { duplicateGroups } from "../src/evaluation/duplicates.ts";
import { holdOut } from "../src/evaluation/splits.ts";
import { writeTable } from "../src/io/write.ts";
import { Random } from "../src/math/random.ts";
import { openModel } from "../src/models/open.ts";
import { loadRecipe } from "../src/training/recipes.ts";
import { type Bench, TONEMILL, timeProcess } from "./harness.ts";

export const TWIN_PACKAGES = ["scikit-learn", "xgboost-cpu"];
export const QUICK_RECIPES = ["multinomial-nb", "bernoulli-nb", "gaussian-nb", "svm", "svm-l1", "logistic", "ensemble"];
export const TREE_RECIPES = ["decision-tree", "boosted-trees", "random-forest", "extra-trees"];

export interface TwinData {
  name: string;
  /** In a seeded order, so that its first rows are a fair sample. */
  train: DataRow[];
  test: DataRow[];
}

export function tweetEval({ data }: Bench): TwinData {
  const [train, test] = ["train", "test"].map((part) => readDataSet(data, `tweeteval-sentiment/${part}`));
  return { name: "TweetEval", train: new Random(1).shuffle(train), test };
}

export function covidSenti({ data }: Bench): TwinData {
  const rows = new Random(1).shuffle(readDataSet(data, "covidsenti/all"));
  const classes = [...new Set(rows.map(({ label }) => label))];
  const labels = Int32Array.from(rows, ({ label }) => classes.indexOf(label));
  const { train, test } = holdOut({ labels, groups: duplicateGroups(rows.map(({ text }) => text)) }, 0.2, 1);
  return {
    name: "COVIDSenti",
    train: Array.from(train, (row) => rows[row]),
    test: Array.from(test, (row) => rows[row]),
  };
}

/** Fit times and memory are of the whole process. Prediction is from text, after the model has loaded. */
export async function runTwins(bench: Bench, python: string, recipe: string, data: TwinData, mostRows = Infinity) {
  const [trainFile, testFile, model, twinModel, twinLabels] = [
    "train.csv",
    "test.csv",
    "ours.tm",
    "twin.pickle",
    "labels.txt",
  ].map((name) => join(bench.scratch, `twins-${name}`));
  const train = data.train.slice(0, mostRows);
  const write = (path: string, rows: DataRow[]) =>
    writeTable(
      path,
      ["text", "label"],
      rows.map(({ text, label }) => [text, label]),
      { verbatim: true },
    );
  await Promise.all([write(trainFile, train), write(testFile, data.test)]);
  const percentRight = (labels: string[]) =>
    (100 * data.test.filter(({ label }, row) => label === labels[row]).length) / data.test.length;

  const ours = timeProcess(bench, [...TONEMILL, "train", trainFile, "--recipe", recipe, "--holdout", "0", "-o", model]);
  const opened = await openModel(model);
  const texts = data.test.map(({ text }) => text);
  const started = performance.now();
  const { labels } = await opened.predict(texts);
  const seconds = (performance.now() - started) / 1000;

  const script = [python, packageFile("bench/peers/sklearn_twin.py")];
  const twin = timeProcess(bench, [...script, "fit", JSON.stringify(await loadRecipe(recipe)), trainFile, twinModel]);
  const twinSeconds = Number(
    timeProcess(bench, [...script, "predict", twinModel, testFile, twinLabels], { repeats: 1 }).stdout,
  );

  bench.record({
    recipe,
    data: `${data.name}, ${train.length.toLocaleString("en")} rows`,
    "accuracy, %": percentRight(Array.from(labels, (label) => opened.info.classes[label])),
    "twin's accuracy": percentRight(readFileSync(twinLabels, "utf8").split("\n")),
    "fit, s": ours.seconds,
    "twin's fit": twin.seconds,
    "fit speed-up": twin.seconds / ours.seconds,
    "CPU ratio": twin.cpuSeconds / ours.cpuSeconds,
    "peak MB": ours.peakMb,
    "twin's peak": twin.peakMb,
    "posts/s": texts.length / seconds,
    "prediction speed-up": twinSeconds / seconds,
    "file MB": statSync(model).size / 2 ** 20,
    "twin's file": statSync(twinModel).size / 2 ** 20,
  });
}
