// See docs/papers/ngram-bayes.md.
import { polarityOf } from "../../base/polarity.ts";
import { argmax } from "../../math/probability.ts";
import type { Fold } from "../../models/families/dataset.ts";
import type { Recipe } from "../../recipes/recipe.ts";
import { confusionChart } from "../../report/evaluation/charts.ts";
import { columns } from "../../report/kit/page.ts";
import { withSettings } from "../../training/settings-path.ts";
import { accuracyOf, claimChart, classChart, classF1Of } from "../claims.ts";
import type { Lab } from "../lab.ts";
import type { Claim, Part } from "../pages/content.ts";
import type { Paper } from "../paper.ts";
import { describeFold, honestSplit, paperSplit, sampleOf, withoutNeutral } from "../rows.ts";
import { corpusParts } from "./corpus.ts";

const TEST_SHARE = 0.2;
const QUICK_ROWS = 5000;
const ORDERS = [1, 2, 3];

/** For each order. They are accuracies on the training rows. */
const CLAIMED_GRID = {
  multinomial: [0.9202, 0.9737, 0.944],
  bernoulli: [0.8934, 0.968, 0.949],
  gaussian: [0.9043, 0.9567, 0.9289],
};
const CLAIMED_ON_TEST = {
  count: { name: "Bigram multinomial, counts", accuracy: 0.8492, negativeF1: 0.832 },
  tfidf: { name: "Bigram multinomial, TF-IDF", accuracy: 0.8706, negativeF1: 0.8498 },
};

interface Variant {
  name: string;
  claimed?: number;
  recipe: Recipe;
}

async function variant(
  base: Recipe,
  name: string,
  distribution: string,
  ngrams: number[],
  weighting = "count",
): Promise<Variant> {
  const settings = { "features.0.ngrams": ngrams, "features.0.weighting": weighting };
  return { name, recipe: await withSettings({ ...base, model: { family: "bayes", distribution } }, settings) };
}

function grid(base: Recipe): Promise<Variant[]> {
  const variants = Object.entries(CLAIMED_GRID).flatMap(([distribution, claims]) =>
    ORDERS.map(async (n, at) => ({
      ...(await variant(base, `${n}-grams, ${distribution}`, distribution, [n, n])),
      claimed: claims[at],
    })),
  );
  return Promise.all(variants);
}

async function otherReadings(base: Recipe): Promise<Variant[]> {
  const ranges = ORDERS.slice(1).map((n) => variant(base, `1- to ${n}-grams, multinomial`, "multinomial", [1, n]));
  const languageModels = ORDERS.map((order) => ({
    name: `${order}-gram language models`,
    recipe: { ...base, features: [], model: { family: "ngram-lm", order, backOff: false } },
  }));
  return [...(await Promise.all(ranges)), ...languageModels];
}

/** The paper's figure is the accuracy on the training rows. */
async function sweep(lab: Lab, variants: Variant[], fold: Fold): Promise<Claim[]> {
  const claims = [];
  for (const { name, claimed, recipe } of variants) {
    const { trainMetrics, unseenMetrics } = await lab.measure(name, recipe, fold, { onTraining: true });
    claims.push({ name, claimed, byPaper: trainMetrics?.accuracy, ...accuracyOf(unseenMetrics) });
  }
  return claims;
}

/** The place of the variant that does best on a part of the training rows, when fitted on the rest. */
async function chooseHonestly(lab: Lab, variants: Variant[], { train }: Fold): Promise<number> {
  const inner = honestSplit(train, TEST_SHARE, lab.seed);
  const accuracies = [];
  for (const { name, recipe } of variants) accuracies.push((await lab.measure(name, recipe, inner)).metrics.accuracy);
  return argmax(accuracies);
}

async function finalModels(lab: Lab, base: Recipe, fold: Fold) {
  const negative = fold.test.targets.classes.find((name) => polarityOf(name) === -1);
  const claims: Claim[] = [];
  const charts = [];
  for (const [weighting, { name, accuracy, negativeF1 }] of Object.entries(CLAIMED_ON_TEST)) {
    const { recipe } = await variant(base, name, "multinomial", [2, 2], weighting);
    const { metrics, unseenMetrics } = await lab.measure(name, recipe, fold);
    claims.push({ name, claimed: accuracy, byPaper: metrics.accuracy, ...accuracyOf(unseenMetrics) });
    if (negative) {
      const byPaper = classF1Of(metrics, negative).honest?.value;
      claims.push({ name, claimed: negativeF1, byPaper, ...classF1Of(unseenMetrics, negative) });
    }
    charts.push(confusionChart(unseenMetrics, { title: `Confusion: ${name}`, half: true }));
  }
  return { claims, charts };
}

async function run(lab: Lab): Promise<Part[]> {
  const polar = withoutNeutral(lab.data);
  if (polar) lab.note("The paper has only negative and positive posts, so the others are left out of its models.");
  const data = lab.quick ? sampleOf(polar ?? lab.data, QUICK_ROWS, lab.seed) : (polar ?? lab.data);
  const fold = paperSplit(data, TEST_SHARE, lab.seed);
  const base = await lab.system();
  const final = await finalModels(lab, base, fold);
  const nine = await grid(base);
  const claims = await sweep(lab, nine, fold);
  const { name, measure, honest, majority } = claims[await chooseHonestly(lab, nine, fold)];
  const others = await sweep(lab, await otherReadings(base), fold);
  const onTraining = "The paper's protocol scores the training rows. The honest one scores test rows.";
  return [
    {
      title: "Results",
      tables: [
        {
          title: "Final models",
          note: `${describeFold(fold)} The honest figures leave out test rows whose text was also trained on.`,
          claims: [...final.claims, { name: `Chosen on validation rows: ${name}`, measure, honest, majority }],
        },
      ],
      charts: columns(final.charts),
    },
    {
      title: "N-grams and models",
      text: "The paper chose among nine models by their accuracy on the training rows, which rewards memorizing them.",
      tables: [
        { title: "N-gram by Bayes model", note: onTraining, claims },
        { title: "Other readings", note: onTraining, claims: others },
      ],
      charts: columns(claimChart("Accuracy on test rows", claims), classChart(data)),
    },
    ...(await corpusParts(lab, base, fold.train)),
  ];
}

export const paper: Paper = {
  summary: "Three naive Bayes models on word n-grams, with the posts' words, emotions and places.",
  run,
};
