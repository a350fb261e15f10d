// See docs/papers/ecpa-rmdl.md.
import { confusionChart } from "../../report/evaluation/charts.ts";
import { columns } from "../../report/kit/page.ts";
import { classChart } from "../claims.ts";
import type { Lab } from "../lab.ts";
import type { Part } from "../pages/content.ts";
import type { Paper } from "../paper.ts";
import { describeFold, honestSplit, paperSplit, sampleOf, withoutNeutral } from "../rows.ts";
import { asContestant, baselineClaims, baselines, CLAIMED } from "./baselines.ts";
import { fairClaims, rateClaims } from "./figures.ts";
import { membersOn, settingsOf, voted } from "./members.ts";
import { voteParts } from "./swarms.ts";
import { iterationsPart, mapperPart, splitsPart } from "./sweeps.ts";
import { updatesPart } from "./updates.ts";

const TEST_SHARE = { honest: 0.2, paper: 0.1, ablation: 0.4 };
const SIZES = {
  full: { system: 20_000, ablation: 2000, sweeps: 5000, folds: [5, 6, 7, 8, 9] },
  quick: { system: 800, ablation: 400, sweeps: 200, folds: [5] },
};
const SMALL_ENSEMBLE = { "model.membersPerKind": 1, "model.maxTokens": 64, "model.epochs": 4, "model.iterations": 20 };

async function run(lab: Lab): Promise<Part[]> {
  const { quick, seed } = lab;
  const sizes = SIZES[quick ? "quick" : "full"];
  const polar = withoutNeutral(lab.data);
  if (polar) lab.note("The neutral rows are left out, so that the classes are negative and positive.");
  const data = sampleOf(polar ?? lab.data, sizes.system, seed);
  const small = await lab.system(SMALL_ENSEMBLE);
  const system = quick ? small : await lab.system();
  const [tuning, others] = [settingsOf(system), await baselines(lab, system)];
  if (tuning.aspects === true) {
    lab.note(
      "The aspects come from the built-in tagger. For the paper's LCF-ATEPC, train one and set model.aspects to its file.",
    );
  }

  const fold = honestSplit(data, TEST_SHARE.honest, seed);
  const members = await membersOn(lab, "The system", system, fold);
  const { metrics } = voted(members, tuning, seed);
  const asPublished = await membersOn(lab, "The paper's protocol", system, paperSplit(data, TEST_SHARE.paper, seed));
  const byPaper = voted(asPublished, tuning, seed).metrics;
  const results = {
    title: "Results",
    text: "The paper gives precision, recall and F1. Where most reviews are positive, always answering positive scores well on those, so macro F1 is given too.",
    tables: [
      {
        title: "The system",
        note: `${describeFold(fold)} The paper's protocol trains on 90% of the rows, and lets copies of a text cross the split.`,
        claims: [
          ...rateClaims("ecpa-rmdl", metrics, CLAIMED["ecpa-rmdl"].percent, byPaper),
          ...fairClaims("ecpa-rmdl", metrics, byPaper),
        ],
      },
      { title: "Baselines", note: "On the same rows.", claims: await baselineClaims(lab, others, fold) },
    ],
    charts: columns(confusionChart(metrics, { half: true }), classChart(data)),
  };
  const [sample, swept] = [sampleOf(data, sizes.ablation, seed), sampleOf(data, sizes.sweeps, seed)];
  return [
    results,
    ...(await voteParts(lab, members, tuning)),
    await mapperPart(lab, small, honestSplit(sample, TEST_SHARE.ablation, seed)),
    await iterationsPart(lab, small, swept),
    await splitsPart(lab, [asContestant(lab, small), ...others], swept, sizes.folds),
    await updatesPart(lab, small, sample),
  ];
}

export const paper: Paper = {
  summary:
    "A random ensemble of deep networks on word pieces and aspects, with transfer from ResNet-50 and a stand-in for AlexNet, and a vote tuned by ECPA.",
  run,
};
