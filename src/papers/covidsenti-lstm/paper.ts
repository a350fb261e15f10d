// See docs/papers/covidsenti-lstm.md.

import { polarityOf } from "../../base/polarity.ts";
import { formatCount, formatPercent } from "../../base/wording.ts";
import { measure } from "../../evaluation/metrics.ts";
import { ruleModel } from "../../models/built-in/rules.ts";
import type { Dataset, Fold } from "../../models/families/dataset.ts";
import { loadRecipe } from "../../recipes/named.ts";
import type { Recipe } from "../../recipes/recipe.ts";
import { confusionChart, epochChart } from "../../report/evaluation/charts.ts";
import { heatMap } from "../../report/kit/heat-map.ts";
import { columns } from "../../report/kit/page.ts";
import { withSettings } from "../../training/settings-path.ts";
import { accuracyOf, classChart, macroF1Of } from "../claims.ts";
import type { Lab, Result } from "../lab.ts";
import type { Claim, ClaimTable, Part } from "../pages/content.ts";
import type { Paper } from "../paper.ts";
import { describeFold, paperSplit, sampleOf, unseenRows, withoutNeutral } from "../rows.ts";
import { earlierStudyPart } from "./earlier-study.ts";

const TEST_SHARE = 0.2;
const THIRDS = ["A", "B", "C"];
/** The most rows of the whole data and of each third, and the trees of a forest. */
const SIZES = {
  full: { whole: Number.POSITIVE_INFINITY, third: Number.POSITIVE_INFINITY, trees: 30 },
  quick: { whole: 6000, third: 1500, trees: 10 },
};

/** On the whole data. The paper calls them accuracy in one place and F1 in another. */
const CLAIMED: Record<"all" | "polar", Record<string, number>> = {
  all: { LSTM: 0.87, SVM: 0.86, "Random forest": 0.85, "Extra trees": 0.85, "Decision tree": 0.81, XGBoost: 0.8 },
  polar: { LSTM: 0.9, SVM: 0.9 },
};

type Results = Record<string, Result>;

async function models(lstm: Recipe, trees: number): Promise<Record<string, Recipe>> {
  const on = (weighting: string, model: Recipe["model"]) =>
    loadRecipe({ clean: lstm.clean, features: [{ type: "words", ngrams: [1, 2], weighting, minDocuments: 5 }], model });
  return {
    LSTM: lstm,
    SVM: await on("tfidf", { family: "linear", calibrate: false }),
    "Random forest": await on("tfidf", { family: "forest", trees }),
    "Extra trees": await on("tfidf", { family: "forest", trees, bootstrap: false, thresholds: "random" }),
    "Decision tree": await on("tfidf", { family: "forest", trees: 1, bootstrap: false, featuresPerSplit: 1 }),
    XGBoost: await on("tfidf", { family: "boosted" }),
    "Naive Bayes": await on("tfidf", { family: "bayes", calibrate: false }),
  };
}

async function measureAll(lab: Lab, subset: string, recipes: Record<string, Recipe>, fold: Fold): Promise<Results> {
  const results: Results = {};
  for (const [name, recipe] of Object.entries(recipes)) {
    results[name] = await lab.measure(`${name} on ${subset}`, recipe, fold);
  }
  return results;
}

function claimsOf(results: Results, claimed: Record<string, number> = {}): Claim[] {
  return Object.entries(results).map(([name, { metrics, unseenMetrics }]) => ({
    name,
    claimed: claimed[name],
    byPaper: metrics.accuracy,
    ...accuracyOf(unseenMetrics),
  }));
}

function thirdOf(data: Dataset, third: number): Dataset {
  const rows = data.labels.map((_, row) => row);
  return data.subset(rows.filter((row) => Math.floor((THIRDS.length * row) / rows.length) === third));
}

/** Every model on the whole data and on its thirds, with all classes or with the polar ones. */
async function classesPart(lab: Lab, classes: keyof typeof CLAIMED, recipes: Record<string, Recipe>) {
  const sizes = SIZES[lab.quick ? "quick" : "full"];
  const foldOf = (data: Dataset, most: number) => {
    const chosen = (classes === "polar" && withoutNeutral(data)) || data;
    return paperSplit(sampleOf(chosen, most, lab.seed), TEST_SHARE, lab.seed);
  };
  const fold = foldOf(lab.data, sizes.whole);
  const title = `${fold.test.targets.classes.length} classes`;
  const whole = await measureAll(lab, title, recipes, fold);
  const folds: Record<string, Fold> = { Whole: fold };
  const subsets: Record<string, Results> = { Whole: whole };
  for (const [at, name] of THIRDS.entries()) {
    folds[name] = foldOf(thirdOf(lab.data, at), sizes.third);
    subsets[name] = await measureAll(lab, `${title}, ${name}`, recipes, folds[name]);
  }

  const names = Object.keys(recipes);
  const { history = [], unseenMetrics } = whole.LSTM;
  const tables: ClaimTable[] = [
    {
      title: `Accuracy with ${title}`,
      note: `${describeFold(fold)} The honest figures leave out test rows whose text was also trained on. A forest has ${sizes.trees} trees.`,
      claims: claimsOf(whole, CLAIMED[classes]),
    },
    {
      title: `Macro F1 with ${title}`,
      note: "The paper's protocol weights each class by its size. The honest one gives every class the same weight.",
      claims: names.map((name) => ({
        name,
        claimed: CLAIMED[classes][name],
        byPaper: whole[name].metrics.weighted.f1,
        ...macroF1Of(whole[name].unseenMetrics),
      })),
    },
  ];
  const charts = [
    heatMap({
      title: `F1 by model and subset, ${title}`,
      note: `Weighted F1, by the paper's protocol. A, B and C are the data's thirds in order${lab.quick ? `, with at most ${formatCount(sizes.third)} rows of each` : ""}.`,
      rows: { label: "Model", names },
      columns: { label: "Subset", names: Object.keys(subsets) },
      values: names.map((name) => Object.values(subsets).map((results) => results[name].metrics.weighted.f1)),
      format: (share) => formatPercent(share),
    }),
    columns(
      epochChart(history, "accuracy", { title: `The LSTM's accuracy by epoch, ${title}` }),
      confusionChart(unseenMetrics, { title: `The LSTM's confusion, ${title}`, half: true }),
    ),
  ];
  return { part: { title, tables, charts } satisfies Part, folds };
}

/** A lexicon that never saw the labels and still matches them must be what made them. */
async function textBlobClaims(fold: Fold, seed: number): Promise<Claim[]> {
  const test = fold.test.subset(unseenRows(fold));
  const model = ruleModel("textblob");
  const { classes } = test.targets;
  const places = model.info.classes.map((own) => classes.findIndex((name) => polarityOf(name) === polarityOf(own)));
  if (places.includes(-1)) return [];
  const labels = (await model.predict(test.texts)).labels.map((label) => places[label] ?? -1);
  return [{ name: "TextBlob, with no training", ...accuracyOf(measure(test.truth, { labels }, seed)) }];
}

async function featuresPart(lab: Lab, svm: Recipe, fold: Fold): Promise<Part> {
  const recipes = {
    "SVM on TF-IDF": svm,
    "SVM on augmented TF-IDF": await withSettings(svm, {
      "features.0.weighting": "augmented-tfidf",
      "features.0.scale": "unit-rows",
    }),
    "SVM on counts": await withSettings(svm, { "features.0.weighting": "count", "model.c": 0.1 }),
    "SVM on TF-IDF, with no cleaning": { ...svm, clean: [] },
    "L1 SVM on words, with no cleaning": await loadRecipe("svm-l1"),
  };
  const claims = claimsOf(await measureAll(lab, "all classes", recipes, fold));
  return {
    title: "Features and labels",
    text: "COVIDSenti's labels are TextBlob's. A model scores well on them by learning that lexicon, not people's feelings.",
    tables: [{ title: "Features and labels", claims: [...claims, ...(await textBlobClaims(fold, lab.seed))] }],
    charts: columns(classChart(lab.data)),
  };
}

async function run(lab: Lab): Promise<Part[]> {
  const recipes = await models(await lab.system(), SIZES[lab.quick ? "quick" : "full"].trees);
  const { part, folds } = await classesPart(lab, "all", recipes);
  const polar = withoutNeutral(lab.data) ? [(await classesPart(lab, "polar", recipes)).part] : [];
  return [
    part,
    ...polar,
    await earlierStudyPart(lab, recipes, folds),
    await featuresPart(lab, recipes.SVM, folds.Whole),
  ];
}

export const paper: Paper = { summary: "An LSTM against six classical models, with and without neutral posts.", run };
