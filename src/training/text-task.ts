// The task of giving each text its label or labels.

import type { Model, Predictions } from "../models/contract.ts";
import type { RunOptions } from "../models/options.ts";
import { type RecipeContent, restoreRecipeModel } from "../recipes/model.ts";
import { openModel } from "../scoring/open-model.ts";
import { identifyLanguages } from "../text/language.ts";
import { stringsOf, type Texts } from "../text/texts.ts";
import { judgeLabels } from "./judge.ts";
import { learn } from "./learn.ts";
import { loadData } from "./load.ts";
import { joinPredictions, predictAll } from "./predict.ts";
import type { Task, TaskModel } from "./task.ts";

function answering(model: Model, { onProgress }: RunOptions): TaskModel<Predictions> {
  return { info: model.info, answer: ({ texts }) => predictAll(model, texts, onProgress) };
}

export const textTask: Task<RecipeContent, Predictions> = {
  load: loadData,
  learn,
  withCard: (content, card) => ({ ...content, info: { ...content.info, card } }),
  restore: async (content, options) => answering(await restoreRecipeModel(content, options), options),
  async scorer(content, options) {
    const { info, native, predict } = await restoreRecipeModel(content, options);
    const score = async (texts: Texts) => ({
      languages: identifyLanguages(texts),
      ...(await predict(stringsOf(texts))),
    });
    return { info, native, score };
  },
  open: async (name, options) => answering(await openModel(name, options), options),
  judge: (tested, info, parts, options) => judgeLabels(tested, info, joinPredictions(parts), options),
};
