// The experiments that train a new ensemble each time, and so use a smaller one on a sample of the rows.
import { formatCount, formatPercent } from "../../base/wording.ts";
import { type Metrics, measure } from "../../evaluation/metrics.ts";
import { kFold } from "../../evaluation/splits.ts";
import type { Dataset, Fold } from "../../models/families/dataset.ts";
import type { Recipe } from "../../recipes/recipe.ts";
import { columns } from "../../report/kit/page.ts";
import { withSettings } from "../../training/settings-path.ts";
import { claimChart, macroF1Of } from "../claims.ts";
import type { Lab } from "../lab.ts";
import type { Claim, Part } from "../pages/content.ts";
import { describeFold, honestSplit } from "../rows.ts";
import { type Contestant, contestantClaims, quotedClaims } from "./baselines.ts";
import { type Rates, rateClaims, ratesCharts } from "./figures.ts";
import { membersOn, settingsOf, voted } from "./members.ts";

const TRAINING_PERCENTS = [50, 60, 70, 80, 90];
const CLAIMED_AT = { percent: 90, folds: 9 };
/** With 90% of the rows for training. */
const CLAIMED_BY_ITERATIONS: [number, Rates][] = [
  [20, [0.863, 0.881, 0.873]],
  [40, [0.872, 0.883, 0.876]],
  [60, [0.876, 0.889, 0.879]],
  [80, [0.88, 0.892, 0.89]],
  [100, [0.882, 0.893, 0.891]],
];
const MAPPERS = {
  "The whole map step": {},
  "Without aspects": { "model.aspects": false },
  "Without ResNet-50": { "model.resnet": null },
  "Without the AlexNet stand-in": { "model.alexnetStandIn": false },
  "Word pieces alone": { "model.aspects": false, "model.resnet": null, "model.alexnetStandIn": false },
};

const foldAt = (data: Dataset, percent: number, seed: number) => honestSplit(data, 1 - percent / 100, seed);

/** Figure 4: the vote tuned for more and more iterations, at each training share. */
export async function iterationsPart(lab: Lab, recipe: Recipe, data: Dataset): Promise<Part> {
  const curves = CLAIMED_BY_ITERATIONS.map(([iterations, claimed]) => {
    return { name: `${iterations} iterations`, iterations, claimed, points: [] as { x: number; metrics: Metrics }[] };
  });
  for (const x of TRAINING_PERCENTS) {
    const members = await membersOn(lab, "The ensemble", recipe, foldAt(data, x, lab.seed));
    for (const { iterations, points } of curves)
      points.push({ x, metrics: voted(members, { ...settingsOf(recipe), iterations }, lab.seed).metrics });
  }
  const claims = curves.flatMap(({ name, claimed, points }) =>
    points.flatMap(({ x, metrics }) =>
      rateClaims(`${name}, ${x}%`, metrics, x === CLAIMED_AT.percent ? claimed : undefined),
    ),
  );
  return {
    title: "Iterations",
    tables: [{ title: "Iterations by training share", note: noteOn(data), claims }],
    charts: columns(ratesCharts("By iterations", "Training rows, %", curves)),
  };
}

const noteOn = ({ texts }: Dataset) => `One member of each kind, on ${formatCount(texts.length)} rows.`;

/** Figures 5 and 6, and Table 1: every system at each training share, and with each number of folds. */
export async function splitsPart(lab: Lab, systems: Contestant[], data: Dataset, foldCounts: number[]): Promise<Part> {
  const { seed } = lab;
  const sweep = async (steps: number[], metricsAt: (system: Contestant, x: number) => Promise<Metrics>) => {
    const curves = [];
    for (const system of systems) {
      const points = [];
      for (const x of steps) points.push({ x, metrics: await metricsAt(system, x) });
      curves.push({ ...system, points });
    }
    return curves;
  };
  const byShare = await sweep(TRAINING_PERCENTS, async ({ test }, x) => (await test(foldAt(data, x, seed))).metrics);
  const byFolds = await sweep(foldCounts, async ({ test }, x) => {
    const splits = kFold(data, x, seed);
    const answers = [];
    for (const split of splits) answers.push([...(await test(data.divide(split))).labels]);
    const { truth } = data.subset(Int32Array.from(splits.flatMap((split) => [...split.test])));
    return measure(truth, { labels: Int32Array.from(answers.flat()) }, seed);
  });
  const claimsOf = (curves: typeof byShare, by: keyof typeof CLAIMED_AT, unit: (x: number) => string): Claim[] => [
    ...curves.flatMap(({ points, ...system }) =>
      points.flatMap(({ x, metrics }) =>
        contestantClaims(
          { ...system, name: `${system.name}, ${unit(x)}` },
          metrics,
          x === CLAIMED_AT[by] ? by : undefined,
        ),
      ),
    ),
    ...quotedClaims(by, curves[0].points[0].metrics, `, ${unit(CLAIMED_AT[by])}`),
  ];
  const note = noteOn(data);
  return {
    title: "Training share and folds",
    tables: [
      { title: "Training share", note, claims: claimsOf(byShare, "percent", (x) => formatPercent(x / 100, 0)) },
      { title: "Folds", note, claims: claimsOf(byFolds, "folds", (x) => `${x} folds`) },
    ],
    charts: columns(
      ratesCharts("By training share", "Training rows, %", byShare),
      ratesCharts("By folds", "Folds", byFolds),
    ),
  };
}

export async function mapperPart(lab: Lab, recipe: Recipe, fold: Fold): Promise<Part> {
  const claims = [];
  for (const [name, changes] of Object.entries(MAPPERS)) {
    const { metrics } = await lab.measure(name, await withSettings(recipe, changes), fold);
    claims.push({ name, ...macroF1Of(metrics) });
  }
  return {
    title: "Ablation of the map step",
    tables: [{ title: "Aspects and transfer", note: `One member of each kind. ${describeFold(fold)}`, claims }],
    charts: claimChart("Macro F1 by input", claims),
  };
}
