// Runs a classical recipe and its scikit-learn or XGBoost twin on the same files, with the same settings.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type DataRow, readDataSet } from "../scripts/data-sets.ts";
import { packageFile } from "../src/base/package.ts";
import { holdOut } from "../src/evaluation/splits.ts";
import { writeTable } from "../src/io/output/write.ts";
import { Random } from "../src/math/random.ts";
import { loadRecipe } from "../src/recipes/named.ts";
import { duplicateGroups } from "../src/text/duplicates.ts";
import { type Bench, builtLibrary, TONEMILL, timeCall, timeProcess } from "./harness.ts";

export const TWIN_PACKAGES = ["scikit-learn", "xgboost-cpu"];
export const QUICK_RECIPES = ["multinomial-nb", "bernoulli-nb", "gaussian-nb", "svm", "svm-l1", "logistic", "ensemble"];
export const FORESTS = ["random-forest", "extra-trees"];
export const TREE_RECIPES = ["decision-tree", "boosted-trees", ...FORESTS];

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

/** The test rows are predicted this many times over, so that start-up is not all that is timed. */
const TEST_COPIES = 4;

function writeRows(path: string, rows: DataRow[]): Promise<unknown> {
  const cells = rows.map(({ text, label }) => [text, label]);
  return writeTable(path, ["text", "label"], cells, { verbatim: true });
}

/**
 * Fitting and scoring are timed as whole processes on all cores. Predicting is from text with the model already
 * loaded, on one thread for both.
 */
export async function runTwins(bench: Bench, python: string, recipe: string, data: TwinData, mostRows = Infinity) {
  const file = (name: string) => join(bench.scratch, `twins-${name}`);
  const [trainFile, testFile, model, twinModel] = ["train.csv", "test.csv", "ours.tm", "twin.pickle"].map(file);
  const train = data.train.slice(0, mostRows);
  const test = Array.from({ length: TEST_COPIES }, () => data.test).flat();
  await Promise.all([writeRows(trainFile, train), writeRows(testFile, test)]);
  const percentRight = (labels: string[]) =>
    (100 * test.filter(({ label }, row) => label === labels[row]).length) / test.length;

  const fit = timeProcess(bench, [...TONEMILL, "train", trainFile, "--recipe", recipe, "--holdout", "0", "-o", model]);
  const score = timeProcess(bench, [...TONEMILL, "score", testFile, "--model", model], { output: file("scored.csv") });
  const repeats = FORESTS.includes(recipe) ? 1 : 3;
  const opened = await (await builtLibrary()).loadModel(model);
  const texts = test.map(({ text }) => text);
  const { seconds: predictSeconds, result: results } = await timeCall(() => opened.score(texts), repeats);

  const script = [python, packageFile("bench/peers/sklearn_twin.py")];
  const twinFit = timeProcess(bench, [
    ...script,
    "fit",
    JSON.stringify(await loadRecipe(recipe)),
    trainFile,
    twinModel,
  ]);
  const twinScore = timeProcess(bench, [...script, "predict", twinModel, testFile, file("labels.txt")]);
  const twinPredict = timeProcess(bench, [...script, "time", twinModel, testFile, `${repeats}`], {
    repeats: 1,
  });

  bench.record({
    recipe,
    data: `${data.name}, ${train.length.toLocaleString("en")} rows`,
    "accuracy, %": percentRight(results.map(({ label }) => label ?? "")),
    "twin's accuracy": percentRight(readFileSync(file("labels.txt"), "utf8").split("\n")),
    "fit, s": fit.seconds,
    "twin's fit": twinFit.seconds,
    "fit speed-up": twinFit.seconds / fit.seconds,
    "peak MB": fit.peakMb,
    "twin's peak": twinFit.peakMb,
    "score speed-up": twinScore.seconds / score.seconds,
    "predictions/s": texts.length / predictSeconds,
    "prediction speed-up": Number(twinPredict.stdout) / predictSeconds,
    "file MB": statSync(model).size / 2 ** 20,
    "twin's file": statSync(twinModel).size / 2 ** 20,
  });
}
