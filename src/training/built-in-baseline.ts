// Training is worth it only if it beats the model that needs none.
import { formatPercent } from "../base/wording.ts";
import { scoreLabels } from "../evaluation/label-scores.ts";
import { measure } from "../evaluation/metrics.ts";
import { differencesFrom } from "../evaluation/significance.ts";
import type { Dataset } from "../models/families/dataset.ts";
import { arePolarities } from "../models/families/hybrid/adapted/family.ts";
import type { ComparedModel } from "../report/evaluation/content.ts";
import { canAnswer } from "./judge.ts";
import type { Judged, JudgeOptions } from "./task.ts";
import { textTask } from "./text-task.ts";

/** The built-in model on the rows that another was judged on. Nothing unless they are polarities, and it reads some. */
export async function builtInBaseline(
  tested: Dataset,
  judged: Judged,
  { seed, keepNeutral, note }: JudgeOptions,
): Promise<ComparedModel | undefined> {
  const { truth } = judged;
  if (judged.extraction || truth.multiLabel || !arePolarities(truth.classes)) return undefined;
  const { info, answer } = await textTask.open("sentiment", {});
  if (!canAnswer(truth.classes, info)) return undefined;
  const { guesses } = textTask.judge(tested, info, [await answer(tested)], { keepNeutral });
  const metrics = measure(truth, guesses, seed);
  if (metrics.unscored === metrics.rows) return undefined;
  const [theirs, ours] = [metrics.macro.f1, scoreLabels(truth, judged.guesses).macro.f1];
  if (theirs > ours) {
    note?.(
      `On these rows the built-in model, which needs no training, has the higher macro F1: ${formatPercent(theirs)} against ${formatPercent(ours)}.`,
    );
  }
  return { name: info.name, metrics, difference: differencesFrom(truth, judged.guesses, [guesses], seed)[0] };
}
