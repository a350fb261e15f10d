// See docs/papers/ecpa-rmdl.md.
import type { Fold } from "../../models/families/dataset.ts";
import { loadRecipe } from "../../recipes/named.ts";
import { confusionChart } from "../../report/evaluation/charts.ts";
import { columns } from "../../report/kit/page.ts";
import { withSettings } from "../../training/settings-path.ts";
import { classChart } from "../claims.ts";
import type { Lab } from "../lab.ts";
import type { Part } from "../pages/content.ts";
import type { Paper } from "../paper.ts";
import { describeFold, honestSplit, paperSplit, sampleOf, withoutNeutral } from "../rows.ts";
import { baselineClaims } from "./baselines.ts";
import { fairClaims, type Rates, rateClaims } from "./figures.ts";
import { settingsOf, trainMembers, voted } from "./members.ts";
import { voteParts } from "./swarms.ts";
import { mapperOf, mapperPart, splitsPart } from "./sweeps.ts";
import { updatesPart } from "./updates.ts";

const CLAIMED: Rates = [0.909, 0.897, 0.899];
const TEST_SHARE = { honest: 0.2, paper: 0.1, ablation: 0.4 };
const SIZES = {
  full: { system: 20_000, ablation: 2000, sweeps: 600, folds: [5, 6, 7, 8, 9] },
  quick: { system: 800, ablation: 400, sweeps: 200, folds: [5] },
};
const SMALL_ENSEMBLE = { "model.membersPerKind": 1, "model.maxTokens": 64, "model.epochs": 4, "model.iterations": 20 };

async function run(lab: Lab): Promise<Part[]> {
  const { quick, seed } = lab;
  const sizes = SIZES[quick ? "quick" : "full"];
  const polar = withoutNeutral(lab.data);
  if (polar) lab.note("The neutral rows are left out, so that the classes are negative and positive.");
  const data = sampleOf(polar ?? lab.data, sizes.system, seed);
  const named = await loadRecipe("ecpa-rmdl");
  const small = await withSettings(named, SMALL_ENSEMBLE);
  const system = quick ? small : named;
  const [tuning, mapper] = [settingsOf(system), mapperOf(lab, system)];
  const membersOn = (name: string, fold: Fold) =>
    lab.remember(name, system, async (options) => trainMembers(system, await mapper(), fold, options));

  const fold = honestSplit(data, TEST_SHARE.honest, seed);
  const members = await membersOn("The system", fold);
  const { metrics } = voted(members, tuning, seed);
  const asPublished = await membersOn("The paper's protocol", paperSplit(data, TEST_SHARE.paper, seed));
  const byPaper = voted(asPublished, tuning, seed).metrics;
  const results = {
    title: "Results",
    text: "The paper gives precision, recall and F1. Where most reviews are positive, always answering positive scores well on those, so macro F1 is given too.",
    tables: [
      {
        title: "The system",
        note: `${describeFold(fold)} The paper's protocol trains on 90% of the rows, and lets copies of a text cross the split.`,
        claims: [...rateClaims("ecpa-rmdl", metrics, CLAIMED, byPaper), ...fairClaims("ecpa-rmdl", metrics, byPaper)],
      },
      { title: "Baselines", note: "On the same rows.", claims: await baselineClaims(lab, fold, tuning) },
    ],
    charts: columns(confusionChart(metrics, { half: true }), classChart(data)),
  };
  const sample = sampleOf(data, sizes.ablation, seed);
  return [
    results,
    ...(await voteParts(lab, members, tuning)),
    await mapperPart(lab, small, honestSplit(sample, TEST_SHARE.ablation, seed)),
    await splitsPart(lab, small, sampleOf(data, sizes.sweeps, seed), sizes.folds),
    await updatesPart(lab, small, sample),
  ];
}

export const paper: Paper = {
  summary:
    "A random ensemble of deep networks on word pieces and aspects, with transfer from ResNet-50 and a stand-in for AlexNet, and a vote tuned by ECPA.",
  run,
};
