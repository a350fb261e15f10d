// What each part of the system adds.
import { measure } from "../../evaluation/metrics.ts";
import { kFold } from "../../evaluation/splits.ts";
import type { Dataset } from "../../models/families/dataset.ts";
import { loadRecipe } from "../../recipes/named.ts";
import type { Recipe } from "../../recipes/recipe.ts";
import { withSettings } from "../../training/settings-path.ts";
import { accuracyOf, claimChart } from "../claims.ts";
import type { Lab } from "../lab.ts";
import type { Claim, Part } from "../pages/content.ts";

const FOLDS = 5;
const QUICK_FOLDS = 2;

/** `system` has no search. Testing every row once gives narrower intervals than one split does. */
export async function ablationPart(lab: Lab, system: Recipe, data: Dataset): Promise<Part> {
  const { units, dropout } = system.model;
  const variants: Record<string, Recipe> = {
    "The system, with no search": system,
    "Without TextBlob's scores": await withSettings(system, { "model.weighting": "none" }),
    "Vectors times scores, as printed": await withSettings(system, { "model.weighting": "product" }),
    "Learned vectors, with no encoder": {
      ...system,
      model: { family: "network", architecture: "bilstm", units, dropout, dimensions: 32, learningRate: 0.005 },
    },
    "TF-IDF logistic regression": await loadRecipe("logistic"),
  };
  const splits = kFold(data, FOLDS, lab.seed).slice(0, lab.quick ? QUICK_FOLDS : FOLDS);
  const answers = Object.keys(variants).map((): Int32Array[] => []);
  for (const [number, split] of splits.entries()) {
    const fold = data.divide(split);
    for (const [at, [name, recipe]] of Object.entries(variants).entries()) {
      answers[at].push((await lab.measure(`${name}, fold ${number + 1}`, recipe, fold)).labels);
    }
  }
  const inTurn = (parts: Int32Array[]) => Int32Array.from(parts.flatMap((part) => [...part]));
  const { truth } = data.subset(inTurn(splits.map(({ test }) => test)));
  const claims = Object.keys(variants).map(
    (name, at): Claim => ({ name, ...accuracyOf(measure(truth, { labels: inTurn(answers[at]) }, lab.seed)) }),
  );
  const note = `The test rows of ${splits.length} of ${FOLDS} folds together, with the recipe's own settings.`;
  return {
    title: "Ablation",
    tables: [{ title: "Parts of the system", note, claims }],
    charts: claimChart("Accuracy by part", claims, false),
  };
}
