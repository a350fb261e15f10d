import { expect } from "vitest";
import { evaluate } from "../../src/commands/evaluate.ts";
import { train } from "../../src/commands/train.ts";
import { loadRecipe } from "../../src/recipes/named.ts";
import { loadData } from "../../src/training/load.ts";
import { withSettings } from "../../src/training/settings-path.ts";

const rowsOf = ({ texts, labels, targets }) =>
  texts.map((text, row) => ({ text, label: targets.classes[labels[row]] }));

/** `foldOf` divides the rows as the paper does. `claim` must be the accuracy that train and evaluate give on that fold. */
export async function expectSameAsTraining(claim, { paper, rows, settings = {}, foldOf, output }) {
  const fold = foldOf((await loadData(rows, {}, () => {})).data);
  const recipe = await withSettings(await loadRecipe(paper), settings);
  await train(rowsOf(fold.train), { recipe, holdout: 0, threads: 1, output });
  const { accuracy, intervals } = (await evaluate(rowsOf(fold.test), { model: output, threads: 1 })).metrics;
  expect(claim.honest).toEqual({ value: accuracy, ...intervals.accuracy });
  // Any two models agree where every row is right.
  expect(accuracy).toBeLessThan(1);
}

/** Every fifth row has the label of another class, so that a figure depends on how the model was fitted. */
export const withNoise = (rows) => rows.map((row, at) => (at % 5 ? row : { ...row, label: rows[at + 1].label }));

export const claimIn = (tables, title, wanted) =>
  tables
    .find((table) => table.title === title)
    .claims.find((claim) => Object.entries(wanted).every(([key, value]) => claim[key] === value));
