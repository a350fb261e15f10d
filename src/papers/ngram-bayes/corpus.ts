// The paper's pictures of its corpus: a word cloud, emotion bars and two world maps.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { encodeModelFile } from "../../base/model-file.ts";
import { plural } from "../../base/wording.ts";
import { described } from "../../findings/names.ts";
import type { Summary } from "../../findings/summary-format.ts";
import type { Dataset } from "../../models/families/dataset.ts";
import { fitRecipe } from "../../recipes/fit.ts";
import type { Recipe } from "../../recipes/recipe.ts";
import { Atlas } from "../../report/maps.ts";
import { emotionsSection } from "../../report/sections/groups.ts";
import { wordsSection } from "../../report/sections/words.ts";
import { type View, viewOf } from "../../report/view.ts";
import { writeOutput } from "../../training/outputs.ts";
import type { Analyze, Lab } from "../lab.ts";
import type { Part } from "../pages/content.ts";

/** What `analyze` finds in the whole input with the paper's model. */
async function findings({ options, seed }: Lab, analyze: Analyze, recipe: Recipe, train: Dataset): Promise<Summary> {
  const { content } = await fitRecipe(recipe, train, { seed, threads: options.threads });
  const output = await mkdtemp(join(tmpdir(), "tonemill-"));
  try {
    const model = join(output, "model.tm");
    await writeOutput(model, encodeModelFile(content));
    return await analyze(model, output);
  } finally {
    await rm(output, { recursive: true, force: true });
  }
}

function mapsPart({ places, rows, focus: label, colorOf, caveat, minGroup }: View): Part {
  if (!places)
    return { title: "Maps", text: "The data has no place column, so there are no maps. Name one as the place." };
  const atlas = new Atlas("world");
  const { worldCells, countries, located } = places;
  const shading = { label, color: colorOf(label), note: caveat };
  const share = `share predicted ${described(label)}`;
  return {
    title: "Maps",
    text: `Of ${plural(rows.scored, "post")}, ${plural(located, "has", "have")} a known country. Places with fewer than ${plural(minGroup, "post")} are not shown.`,
    charts: [
      worldCells.shown.length > 0 &&
        atlas.points(worldCells.shown, { ...shading, title: `Where the posts are, and the ${share}` }),
      countries.shown.length > 0 && atlas.areas(countries.shown, { ...shading, title: `The ${share}, by country` }),
    ],
  };
}

export async function corpusParts(lab: Lab, recipe: Recipe, train: Dataset): Promise<Part[]> {
  if (!lab.analyze) {
    lab.note("The word cloud, emotions and maps read the data again. To get them, give it as a file.");
    return [];
  }
  const view = viewOf(await findings(lab, lab.analyze, recipe, train));
  return [
    {
      title: "Words",
      text: "From here on, the classes are the predictions of the bigram TF-IDF model for every post in the data, those it trained on included. It knows no neutral class, so its shares are not the public's mood.",
      charts: wordsSection(view)?.body,
    },
    { title: "Emotions", text: "From Tonemill's built-in emotion model.", charts: emotionsSection(view)?.body },
    mapsPart(view),
  ];
}
