// The task of finding the terms that a text gives an opinion on, and each one's polarity.
import { availableParallelism } from "node:os";
import { InputError } from "../../base/errors.ts";
import { listed } from "../../base/wording.ts";
import type { AspectText } from "../../models/aspects/contract.ts";
import { isAspectFamily, loadAspectFamily } from "../../models/aspects/families.ts";
import { ASPECTS_VERSION, type AspectContent, readAspectFile } from "../../models/aspects/file.ts";
import { restoreAspectModel } from "../../models/aspects/open.ts";
import { Dataset } from "../../models/families/dataset.ts";
import type { RunOptions } from "../../models/options.ts";
import { DEFAULT_SEED } from "../../recipes/fit.ts";
import { loadRecipe } from "../../recipes/named.ts";
import type { Recipe } from "../../recipes/recipe.ts";
import { openScorer } from "../../scoring/scorer.ts";
import { stringsOf } from "../../text/texts.ts";
import { inClassOrder } from "../labels/spelling.ts";
import type { Task, TaskModel } from "../task.ts";
import { readAspects } from "./input.ts";
import { type Answered, judgeAspects } from "./judge.ts";

/** SemEval's label for a term both praised and blamed. Like a missing label, it is neither learned nor measured. */
const NO_POLARITY = ["", "conflict"];

/** The polarities that the texts use. Given a model's `classes`, they must be among those. */
function polaritiesIn(texts: readonly AspectText[], classes?: readonly string[]): string[] {
  const labels = new Set(texts.flatMap(({ aspects }) => aspects.map(({ label }) => label)));
  const polarities = inClassOrder([...labels].filter((label) => !NO_POLARITY.includes(label)));
  if (polarities.length === 0)
    throw new InputError('No aspect to measure or learn from has a polarity. Give each a label, such as "positive".');
  const unknown = polarities.filter((label) => classes && !classes.includes(label));
  if (classes && unknown.length)
    throw new InputError(
      `The model's polarities are ${listed(classes)}. Rename the data's ${listed(unknown)} to match.`,
    );
  return polarities;
}

const markedTexts = ({ texts, targets }: Dataset): AspectText[] =>
  texts.map((text, row) => ({ text, aspects: targets.aspects?.[row] ?? [] }));

function checkRecipe({ name, model, clean, features, search, classWeights }: Recipe): void {
  if (!isAspectFamily(model.family))
    throw new InputError(`The recipe ${name} labels whole texts. For aspects, choose aspect-tagger or lcf-atepc.`);
  if (clean.length || features.length || search || classWeights !== "none")
    throw new InputError(`The recipe ${name} finds aspects, so it takes no clean, features, classWeights or search.`);
}

async function answering(name: string, content: AspectContent, options: RunOptions): Promise<TaskModel<Answered[]>> {
  const model = await restoreAspectModel(content, options);
  return {
    info: { name, classes: content.classes, output: "probabilities", languages: [], card: content.card },
    async answer(data) {
      const texts = markedTexts(data);
      const [found, judged] = [await model.find(data.texts), await model.judge(texts)];
      return texts.map((marked, row) => ({ ...marked, found: found[row], judged: judged[row] }));
    },
  };
}

export const aspectTask: Task<AspectContent & { recipe: Recipe }, Answered[]> = {
  async load(input, options) {
    const { name, texts: own } = await readAspects(input, options);
    const classes = [...(options.classes ?? polaritiesIn(own))];
    const marked = options.test ? [...own, ...(await readAspects(options.test, options)).texts] : own;
    polaritiesIn(marked, classes);
    const aspects = marked.map((text) => text.aspects);
    // Only the splits read these: a text counts towards the polarity of its first term, or else a group of its own.
    const labels = Int32Array.from(aspects, ([first]) => classes.indexOf(first?.label) + 1);
    const texts = marked.map(({ text }) => text);
    return {
      name,
      data: new Dataset(texts, { classes, multiLabel: false, labels, aspects }),
      firstTestRow: own.length,
    };
  },

  async learn(given, data, options) {
    const { seed = DEFAULT_SEED, threads = availableParallelism() } = options;
    const recipe = given ?? (await loadRecipe("aspect-tagger"));
    checkRecipe(recipe);
    const { family: name, ...settings } = recipe.model;
    const { classes } = data.targets;
    const family = await loadAspectFamily(name);
    const { state, history } = await family.fit(markedTexts(data), settings, { ...options, classes, seed, threads });
    const card = { description: recipe.description };
    return { content: { aspectsVersion: ASPECTS_VERSION, recipe, classes, card, state }, history };
  },

  withCard: (content, card) => ({ ...content, card }),
  restore: (content, options) => answering(content.recipe.name, content, options),
  open: (name, options) => answering(name ?? "the built-in aspect model", readAspectFile(name), options),
  judge: ({ groups }, { classes }, parts, options) => judgeAspects(parts.flat(), groups, classes, options),

  /** As when scoring a file: the built-in model gives the label, and this one the aspects. */
  async scorer(content, options) {
    const [{ info, score }, { native, find }] = [await openScorer(), await restoreAspectModel(content, options)];
    return {
      info,
      native,
      score: async (texts) => ({ ...(await score(texts)), aspects: await find(stringsOf(texts)) }),
    };
  },
};
