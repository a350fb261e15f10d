// The paper's two tables: feature selectors under the kernel machine, and the kernel machine against other models.
import type { Metrics } from "../../evaluation/metrics.ts";
import type { Fold } from "../../models/families/dataset.ts";
import type { Recipe, RecipeInput } from "../../recipes/recipe.ts";
import { columns } from "../../report/kit/page.ts";
import { accuracyOf, claimChart } from "../claims.ts";
import type { Lab } from "../lab.ts";
import type { Claim, Part } from "../pages/content.ts";
import { describeFold } from "../rows.ts";
import { positiveRatesOf } from "../stages.ts";

/** Accuracy, precision, recall and RMSE. */
type Figures = [number, number, number, number];

interface Entry extends Pick<Claim, "name" | "basis"> {
  claimed?: Figures;
  recipe: RecipeInput;
}

export const CLAIMED_KELM: Figures = [0.9861, 0.9856, 0.9814, 0.187];
const TOPICS = 20;
/** Few enough that a sample of the rows has many more to choose from. */
const SELECTED_TERMS = 2000;
const FUZZY_TERMS = 16;
/** Leaves a text's terms about as long a vector as its other features. */
const TERM_WEIGHT = 0.25;
const PAPER_CLEANING = ["drop-stop-words", "tag-pos"] as const;

/** The paper's four measures. */
export function fourMeasures(metrics: Metrics): Omit<Claim, "name">[] {
  const [precision, recall] = positiveRatesOf(metrics);
  const majority = metrics.classes.length === 2 ? Math.sqrt(1 - metrics.baseline.accuracy) : undefined;
  const rmse = { measure: "RMSE", plain: true, honest: { value: metrics.rmse ?? 0 }, majority };
  return [accuracyOf(metrics), precision, recall, rmse];
}

/** The system up to its kernel machine. */
export function kelmOf(system: Recipe): Recipe {
  return { ...system, model: { family: "kelm", ...(system.model.kelm as object) }, tunable: undefined };
}

/** The recipe keeps more terms than a sample of the rows has, so on a sample its own selection would do nothing. */
function withSelection(recipe: Recipe, method?: "dfs" | "chi2" | "pmi" | "all"): Recipe {
  const [terms, ...rest] = recipe.features;
  return { ...recipe, features: [{ ...terms, select: method && { method, top: SELECTED_TERMS } }, ...rest] };
}

/** Its stop words and tags, all three selectors, the selected terms into the fuzzy network, and Harris Hawks alone. */
function papersOwn(system: Recipe): Recipe {
  const [terms, ...rest] = withSelection(system, "all").features;
  return {
    ...system,
    clean: [...system.clean, ...PAPER_CLEANING],
    features: [{ ...terms, keep: true, weight: TERM_WEIGHT }, ...rest],
    model: { ...system.model, selectedFeatures: FUZZY_TERMS, training: "swarm" },
  };
}

function selectors(system: Recipe): Entry[] {
  const selecting = (method?: Parameters<typeof withSelection>[1]) => withSelection(kelmOf(system), method);
  return [
    { name: "No selection", claimed: [0.8999, 0.955, 0.9322, 0.4001], recipe: selecting() },
    { name: "DFS", claimed: [0.9816, 0.9835, 0.9935, 0.1776], recipe: selecting("dfs") },
    { name: "Chi-square", claimed: [0.9883, 0.9973, 0.8993, 0.2], recipe: selecting("chi2") },
    { name: "PMI", claimed: [0.93257, 0.92427, 0.98132, 0.088], recipe: selecting("pmi") },
    { name: "All three", claimed: [0.97381, 0.9597, 0.9552, 0.2709], recipe: selecting("all") },
  ];
}

function models(system: Recipe): Entry[] {
  const { clean } = system;
  const kelm = withSelection(kelmOf(system), "chi2");
  const counts = { type: "words", ngrams: [1, 1], weighting: "count", minDocuments: 3 };
  const topics = ["lda", "nmf"].map((type) => ({ type, from: "words", topics: TOPICS, scale: "standard" as const }));
  const network = { family: "network", architecture: "cnn-lstm", dimensions: 32, filters: 32, units: 32, patience: 1 };
  return [
    {
      name: "LDA and NMF",
      basis: "approximate",
      claimed: [0.932, 0.9245, 0.9356, 0.967],
      recipe: { clean, features: [counts, ...topics], model: { family: "linear", loss: "logistic" } },
    },
    {
      name: "SVM",
      claimed: [0.97832, 0.9434, 0.86, 0.8967],
      recipe: {
        clean,
        features: [{ type: "words", ngrams: [1, 2], minDocuments: 2 }],
        model: { family: "linear", c: 0.2 },
      },
    },
    {
      name: "CNN-LSTM",
      basis: "approximate",
      claimed: [0.98372, 0.9534, 0.8956, 0.782],
      recipe: { clean, model: network },
    },
    { name: "KELM", claimed: CLAIMED_KELM, recipe: kelm },
    {
      name: "KELM, with the paper's stop words and tags",
      recipe: { ...kelm, clean: [...clean, ...PAPER_CLEANING] },
    },
    { name: "The whole system, as the paper describes it", recipe: papersOwn(system) },
  ];
}

async function comparison(lab: Lab, title: string, entries: Entry[], fold: Fold): Promise<Part> {
  const byEntry: Claim[][] = [];
  for (const { recipe, claimed, ...entry } of entries) {
    const { metrics, trainMetrics = metrics } = await lab.measure(entry.name, recipe, fold, { onTraining: true });
    const byPaper = fourMeasures(trainMetrics).map(({ honest }) => honest?.value);
    byEntry.push(
      fourMeasures(metrics).map((ours, at) => ({ ...entry, claimed: claimed?.[at], byPaper: byPaper[at], ...ours })),
    );
  }
  const byMeasure = byEntry[0].map((_, at) => byEntry.map((claims) => claims[at]));
  const note = `${describeFold(fold)} The paper names no split, so its protocol here scores the training rows.`;
  return {
    title,
    tables: [{ title, note, claims: byMeasure.flat() }],
    charts: columns(byMeasure.map((claims) => claimChart(`${title}: ${claims[0].measure}`, claims))),
  };
}

export async function comparisonParts(lab: Lab, system: Recipe, fold: Fold): Promise<Part[]> {
  return [
    await comparison(lab, "Selectors", selectors(system), fold),
    await comparison(lab, "Models", models(system), fold),
  ];
}
