// The systems that the paper compares itself with, and what it claims for them with 90% of the rows for training.
import type { Fold } from "../../models/families/dataset.ts";
import type { Tuning } from "../../models/families/hybrid/rmdl/vote.ts";
import { loadRecipe } from "../../recipes/named.ts";
import type { Lab } from "../lab.ts";
import type { Claim } from "../pages/content.ts";
import { fairClaims, type Rates, rateClaims } from "./figures.ts";
import { trainLoneMember, voted } from "./members.ts";

const QUOTED: Record<string, Rates> = {
  BiERU: [0.886, 0.892, 0.885],
  "CBSO-SVNN": [0.863, 0.885, 0.848],
  "AVSMO-SqueezeNet": [0.89, 0.891, 0.889],
};
const CLAIMED: Record<"abcdm" | "dcnn", Rates> = { abcdm: [0.876, 0.896, 0.872], dcnn: [0.875, 0.888, 0.875] };

/** As small as the ensemble's members. */
const NETWORK = { family: "network", dimensions: 32, maxTokens: 128, learningRate: 0.005, patience: 2 };

export async function baselineClaims(lab: Lab, fold: Fold, tuning: Tuning): Promise<Claim[]> {
  const abcdm = { model: { ...NETWORK, architecture: "abcdm", units: 16, filters: 8 } };
  const dcnn = await loadRecipe({ model: { ...NETWORK, architecture: "dcnn", units: 32, filters: 32 } });
  const byCoot: Tuning = { ...tuning, tuning: "output-layers", optimizer: "coot" };
  const tuned = await lab.remember("ExpCoot-DCNN", [dcnn, byCoot], async (options) =>
    voted(await trainLoneMember(dcnn, fold, options), byCoot, lab.seed),
  );
  const rerun = [
    { name: "ABCDM", claimed: CLAIMED.abcdm, ...(await lab.measure("ABCDM", abcdm, fold)) },
    { name: "ExpCoot-DCNN", claimed: CLAIMED.dcnn, ...tuned },
    { name: "NB-SVM, not in the paper", claimed: undefined, ...(await lab.measure("NB-SVM", "nb-svm", fold)) },
  ].flatMap(({ name, claimed, metrics }) =>
    [...rateClaims(name, metrics, claimed), ...fairClaims(name, metrics)].map(
      (claim): Claim => ({ ...claim, basis: claimed && "approximate" }),
    ),
  );
  const quoted = Object.entries(QUOTED).flatMap(([name, rates]) =>
    rates.map((claimed, at): Claim => ({ name, measure: rerun[at].measure, basis: "quoted", claimed })),
  );
  return [...rerun, ...quoted];
}
