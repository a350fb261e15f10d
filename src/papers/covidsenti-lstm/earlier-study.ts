// Tables 5 and 6: the paper's models against those of the study that published COVIDSenti (Naseem and others, 2021).
import type { Fold } from "../../models/families/dataset.ts";
import type { Recipe } from "../../recipes/recipe.ts";
import { withSettings } from "../../training/settings-path.ts";
import type { Lab } from "../lab.ts";
import type { Claim, Part } from "../pages/content.ts";

const EARLIER_CLASSICAL = ["SVM", "Random forest", "Naive Bayes"];

type Entry = Pick<Claim, "name" | "basis"> & { recipe: Recipe };

async function claimsOn(lab: Lab, entries: Entry[], folds: Record<string, Fold>): Promise<Claim[]> {
  const claims: Claim[] = [];
  for (const { recipe, ...entry } of entries) {
    for (const [subset, fold] of Object.entries(folds)) {
      const { metrics, unseenMetrics } = await lab.measure(`${entry.name} on ${subset}`, recipe, fold);
      const { weighted, intervals, baseline } = unseenMetrics;
      claims.push({
        ...entry,
        measure: `Weighted F1, ${subset}`,
        byPaper: metrics.weighted.f1,
        honest: { value: weighted.f1, ...intervals.weightedF1 },
        majority: (2 * baseline.accuracy ** 2) / (1 + baseline.accuracy),
      });
    }
  }
  return claims;
}

/** `recipes` are the paper's own, which have been measured on these folds already. */
export async function earlierStudyPart(
  lab: Lab,
  recipes: Record<string, Recipe>,
  folds: Record<string, Fold>,
): Promise<Part> {
  const earlier = (name: string, recipe: Recipe): Entry => ({
    name: `${name}, earlier study`,
    basis: "approximate",
    recipe,
  });
  const [lstm, ...classical] = Object.entries(recipes).map(([name, recipe]) => ({ name, recipe }));
  const onWords = await Promise.all(
    EARLIER_CLASSICAL.map(async (name) =>
      earlier(name, await withSettings(recipes[name], { "features.0.ngrams": [1, 1] })),
    ),
  );
  const dcnn = earlier("DCNN", await withSettings(lstm.recipe, { "model.architecture": "dcnn", "model.layers": 3 }));
  return {
    title: "Against the earlier study",
    text: "Our copy of the paper lacks the figures of these two tables, so none is claimed here. It says that its classical models beat the earlier ones, and that the LSTM is slightly better than the DCNN.",
    tables: [
      {
        title: "Classical models against the earlier study",
        claims: await claimsOn(lab, [...onWords, ...classical], folds),
      },
      { title: "The LSTM against the DCNN", claims: await claimsOn(lab, [dcnn, lstm], folds) },
    ],
  };
}
