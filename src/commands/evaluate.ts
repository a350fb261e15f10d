import * as z from "zod/mini";
import { InputError } from "../base/errors.ts";
import { checkOptions, toggle, toggleOrPath } from "../base/options.ts";
import type { Input } from "../io/input.ts";
import { model } from "../models/options.ts";
import { DEFAULT_SEED } from "../recipes/fit.ts";
import { builtInBaseline } from "../training/built-in-baseline.ts";
import { chooseTask } from "../training/choose-task.ts";
import { labelsOf } from "../training/load.ts";
import { labelledOptions, report } from "../training/options.ts";
import { checkOutputs, type Evaluation, keepNotes, writeReport } from "../training/outputs.ts";
import { figuresOf } from "../training/task.ts";

export const evaluateSchema = z.strictObject({
  model,
  aspects: toggleOrPath("file", "measure the built-in aspect model, or a trained one"),
  keepNeutral: toggle("where no row is labelled neutral, count a neutral answer as wrong"),
  report,
  ...labelledOptions,
});

export type EvaluateOptions = z.infer<typeof evaluateSchema>;

/**
 * Measures a model against labels or marked aspects. Rows that it leaves unscored count as wrong.
 *
 * @example
 * const { metrics } = await evaluate("labelled.csv", { model: "model.tm" });
 * const { extraction } = await evaluate("marked.jsonl", { aspects: true });
 */
export async function evaluate(input: Input, given?: EvaluateOptions): Promise<Evaluation> {
  const options = checkOptions(evaluateSchema, given);
  const { aspects, keepNeutral, seed = DEFAULT_SEED } = options;
  if (typeof aspects === "string" && options.model) {
    throw new InputError((option) => `${option("aspects")} and ${option("model")} each name a model. Give one.`, {
      option: "model",
    });
  }
  const chosen = typeof aspects === "string" ? aspects : options.model;
  await checkOutputs(options, [input, chosen, options.labelWith]);
  const task = await chooseTask(input, undefined, options);
  const { notes, note } = keepNotes(options);
  const { info, answer } = await task.open(chosen, options);
  const { name, data, labelledBy } = await task.load(input, { ...options, ...labelsOf(info), keepBlank: true }, note);
  const judged = task.judge(data, info, [await answer(data)], { seed, keepNeutral, note });
  const { labelledBy: taughtBy } = info.card;
  const result = {
    title: `Evaluation of ${info.name}`,
    facts: { Data: name, Model: info.name, ...judged.facts, ...(taughtBy && { "Model taught by": taughtBy }) },
    labelledBy,
    notes,
    ...figuresOf(judged, seed),
    builtIn: chosen && chosen !== "sentiment" ? await builtInBaseline(data, judged, { seed, keepNeutral }) : undefined,
  };
  await writeReport(result, options);
  return result;
}
