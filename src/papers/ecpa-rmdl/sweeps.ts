// The experiments that train a new ensemble each time, and so use a smaller one on a sample of the rows.
import { once } from "../../base/once.ts";
import { formatCount } from "../../base/wording.ts";
import { kFold } from "../../evaluation/splits.ts";
import type { Dataset, Fold } from "../../models/families/dataset.ts";
import { chooseMapper, openMapper } from "../../models/families/hybrid/rmdl/mapper.ts";
import type { Recipe } from "../../recipes/recipe.ts";
import { columns } from "../../report/kit/page.ts";
import { withSettings } from "../../training/settings-path.ts";
import { claimChart, macroF1Of } from "../claims.ts";
import type { Lab } from "../lab.ts";
import type { Part } from "../pages/content.ts";
import { describeFold, honestSplit } from "../rows.ts";
import { measureShares } from "../stages.ts";
import { type Rates, rateClaims, ratesChart, type SweepPoint } from "./figures.ts";
import { settingsOf, trainMembers, tunedShares } from "./members.ts";

const TRAINING_PERCENTS = [50, 60, 70, 80, 90];
const CLAIMED_NINE_FOLDS: Rates = [0.894, 0.894, 0.89];
const MAPPERS = {
  "The whole map step": {},
  "Without aspects": { "model.aspects": false },
  "Without ResNet-50": { "model.resnet": null },
  "Without the AlexNet stand-in": { "model.alexnetStandIn": false },
  "Word pieces alone": { "model.aspects": false, "model.resnet": null, "model.alexnetStandIn": false },
};

export function mapperOf({ options }: Lab, recipe: Recipe) {
  return once(async () => openMapper(await chooseMapper(settingsOf(recipe), options), options));
}

/** Returns a function that fits the recipe to a fold, known by its name, and gives the test rows' shares. */
function tester(lab: Lab, recipe: Recipe) {
  const mapper = mapperOf(lab, recipe);
  return (name: string, fold: Fold) =>
    lab.remember(name, [recipe, fold.train.texts], async (options) => {
      const members = await trainMembers(recipe, await mapper(), fold, options);
      return tunedShares(members, settingsOf(recipe), lab.seed).shares;
    });
}

export async function splitsPart(lab: Lab, recipe: Recipe, data: Dataset, foldCounts: number[]): Promise<Part> {
  const { seed } = lab;
  const test = tester(lab, recipe);
  const byShare: SweepPoint[] = [];
  for (const x of TRAINING_PERCENTS) {
    const fold = honestSplit(data, 1 - x / 100, seed);
    byShare.push({ x, metrics: measureShares(fold.test.targets, await test(`Training on ${x}%`, fold), seed) });
  }
  const byFolds: SweepPoint[] = [];
  for (const x of foldCounts) {
    const splits = kFold(data, x, seed);
    const shares: number[] = [];
    for (const [at, split] of splits.entries())
      shares.push(...(await test(`Fold ${at + 1} of ${x}`, data.divide(split))));
    const { targets } = data.subset(Int32Array.from(splits.flatMap((split) => [...split.test])));
    byFolds.push({ x, metrics: measureShares(targets, Float32Array.from(shares), seed) });
  }
  const note = `One member of each kind, on ${formatCount(data.texts.length)} rows.`;
  return {
    title: "Training share and folds",
    tables: [
      { title: "Training share", note, claims: byShare.flatMap(({ x, metrics }) => rateClaims(`${x}%`, metrics)) },
      {
        title: "Folds",
        note,
        claims: byFolds.flatMap(({ x, metrics }) =>
          rateClaims(`${x} folds`, metrics, x === 9 ? CLAIMED_NINE_FOLDS : undefined),
        ),
      },
    ],
    charts: columns(
      ratesChart("By training share", "Training rows, %", byShare),
      ratesChart("By folds", "Folds", byFolds),
    ),
  };
}

export async function mapperPart(lab: Lab, recipe: Recipe, fold: Fold): Promise<Part> {
  const claims = [];
  for (const [name, changes] of Object.entries(MAPPERS)) {
    const shares = await tester(lab, await withSettings(recipe, changes))(name, fold);
    claims.push({ name, ...macroF1Of(measureShares(fold.test.targets, shares, lab.seed)) });
  }
  return {
    title: "Ablation of the map step",
    tables: [{ title: "Aspects and transfer", note: `One member of each kind. ${describeFold(fold)}`, claims }],
    charts: claimChart("Macro F1 by input", claims),
  };
}
