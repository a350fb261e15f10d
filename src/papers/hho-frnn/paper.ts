// See docs/papers/hho-frnn.md.
import { classSizes } from "../../features/presence.ts";
import type { Dataset } from "../../models/families/dataset.ts";
import type { Recipe } from "../../recipes/recipe.ts";
import { confusionChart } from "../../report/evaluation/charts.ts";
import { columns } from "../../report/kit/page.ts";
import { accuracyOf, claimChart, classChart } from "../claims.ts";
import type { Lab } from "../lab.ts";
import type { Part } from "../pages/content.ts";
import type { Paper } from "../paper.ts";
import { describeFold, honestSplit, sampleOf } from "../rows.ts";
import { convergenceChart } from "../stages.ts";
import { CLAIMED_KELM, comparisonParts, fourMeasures, kelmOf } from "./comparisons.ts";
import { cloudChart, correlationChart, labelledByTextBlob } from "./corpus.ts";
import { measureSystem, type SystemResult } from "./system.ts";

const TEST_SHARE = 0.2;
const ROWS = { full: { system: 100_000, sweeps: 10_000 }, quick: { system: 8000, sweeps: 3000 } };
const QUICK_SETTINGS = { "model.evaluations": 100, "model.kelm.exactRows": 500, "model.kelm.landmarks": 500 };
const FEWEST_PER_CLASS = 20;

function ablationPart({ variants, kelm, evaluations }: SystemResult): Part {
  const claims = [...variants, { name: "KELM alone", metrics: kelm }].map(({ name, metrics }) => ({
    name,
    ...accuracyOf(metrics),
  }));
  const searches = variants.flatMap(({ name, improvements }) => (improvements ? [{ name, improvements }] : []));
  const note = `On the rows of the first table. Every search has ${evaluations} evaluations.`;
  return {
    title: "Ablation",
    tables: [{ title: "The system's parts, and the swarm against random search", note, claims }],
    charts: [
      claimChart("Accuracy by part", claims),
      convergenceChart("Refining a trained network", "Log loss", evaluations, searches.slice(0, 2)),
      convergenceChart("Training by search alone", "Log loss", evaluations, searches.slice(2)),
    ],
  };
}

async function textBlobParts(lab: Lab, system: Recipe, sample: Dataset): Promise<Part[]> {
  const data = await labelledByTextBlob(sample);
  if (classSizes(data.targets).some((size) => size < FEWEST_PER_CLASS)) {
    lab.note("TextBlob scores too few of these texts each way, so the experiment on its labels is left out.");
    return [];
  }
  const fold = honestSplit(data, TEST_SHARE, lab.seed);
  const { metrics, trainMetrics } = await lab.measure("TextBlob's labels", kelmOf(system), fold, { onTraining: true });
  const claim = { name: "KELM", claimed: CLAIMED_KELM[0], byPaper: trainMetrics?.accuracy, ...accuracyOf(metrics) };
  const text =
    "The paper also labels its posts with TextBlob. A model then only has to learn TextBlob's word list, so these figures show agreement with it, not truth.";
  const tables = [{ title: "With the labels of TextBlob", note: describeFold(fold), claims: [claim] }];
  return [{ title: "Labels from TextBlob", text, tables }];
}

async function run(lab: Lab): Promise<Part[]> {
  const { quick, seed } = lab;
  const rows = ROWS[quick ? "quick" : "full"];
  const system = await lab.system(quick ? QUICK_SETTINGS : {});
  const [data, sample] = [sampleOf(lab.data, rows.system, seed), sampleOf(lab.data, rows.sweeps, seed)];
  const fold = honestSplit(data, TEST_SHARE, seed);
  const result = await lab.remember("The system", system, (options) => measureSystem(system, fold, options));
  const [{ metrics }] = result.variants;
  const claims = [
    ...fourMeasures(metrics).map((ours) => ({ name: "hho-frnn", ...ours })),
    ...fourMeasures(result.kelm).map((ours, at) => ({ name: "Its KELM", claimed: CLAIMED_KELM[at], ...ours })),
  ];
  return [
    {
      title: "Results",
      text: "The paper gives no figure for its fuzzy network. Its headline is that of the kernel machine below it.",
      tables: [
        { title: "The system", note: describeFold(fold), claims },
        {
          title: "The fuzzy rules",
          note: "The strictest conditions of each rule, with the centre and width of each fuzzy set.",
          columns: ["Rule"],
          rows: result.rules.map((rule) => [rule]),
        },
      ],
      charts: confusionChart(metrics),
    },
    ...(await comparisonParts(lab, system, honestSplit(sample, TEST_SHARE, seed))),
    ablationPart(result),
    ...(await textBlobParts(lab, system, sample)),
    {
      title: "The data",
      charts: [columns(classChart(data), cloudChart(sample)), correlationChart(result.correlations)],
    },
  ];
}

export const paper: Paper = {
  summary: "A kernel machine on LSA, ICA and lexicon features, under a recurrent fuzzy network tuned by Harris Hawks.",
  run,
};
