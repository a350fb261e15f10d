import { readPolarity } from "../base/polarity.ts";
import { plural } from "../base/wording.ts";
import { measure } from "../evaluation/metrics.ts";
import type { Guesses, Truth } from "../evaluation/outcomes.ts";
import { worstErrors } from "../evaluation/worst-errors.ts";
import { EMPTY, type ModelInfo, type Predictions, UNSUPPORTED_LANGUAGE } from "../models/contract.ts";
import { DEFAULT_SEED } from "../recipes/fit.ts";
import { openModel } from "../scoring/open-model.ts";
import type { TrainingInput } from "./input.ts";
import { labelKey } from "./labels/spelling.ts";
import { type LabelOptions, labelsOf, loadData } from "./load.ts";
import { checkOutputs, type Evaluation, keepNotes, type ReportOptions, writeReport } from "./outputs.ts";
import { asGuesses, predictAll } from "./predict.ts";

export interface EvaluateOptions extends LabelOptions, ReportOptions {
  /** A built-in name, a file, a folder or `hf:owner/name`. */
  model?: string;
  /** Where no row is labelled neutral, counts a neutral answer as wrong, instead of taking the side it leans to. */
  keepNeutral?: boolean;
}

type Judged = { truth: Truth; guesses: Guesses };

/** The positions of negative, neutral and positive, if those are the classes and the labels use all but neutral. */
function polarClasses({ classes, multiLabel, labels }: Truth): number[] | undefined {
  const levels = classes.map((name) => readPolarity(labelKey(name))?.level);
  const positions = [-1, 0, 1].map((level) => levels.indexOf(level));
  const used = positions.map((label) => labels.includes(label));
  const fits = !multiLabel && classes.length === 3 && !positions.includes(-1);
  return fits && used[0] && !used[1] && used[2] ? positions : undefined;
}

/** Negative against positive alone. A text that leans neither way stays unanswered, which counts as wrong. */
function withoutNeutral(
  truth: Truth,
  { labels, values }: Predictions,
  { output }: ModelInfo,
  positions: number[],
): Judged {
  const [negative, , positive] = positions;
  const probabilities = output === "score" ? undefined : new Float32Array(labels.length * 2);
  const sides = labels.map((label, row) => {
    if (label < 0) return label;
    if (!probabilities) return values[row] === 0 ? EMPTY : Number(values[row] > 0);
    const [against, towards] = [values[row * 3 + negative], values[row * 3 + positive]];
    const share = towards / (against + towards) || 0;
    probabilities.set([1 - share, share], row * 2);
    return Number(share > 0.5);
  });
  const classes = [truth.classes[negative], truth.classes[positive]];
  return {
    truth: { classes, multiLabel: false, labels: truth.labels.map((label) => Number(label === positive)) },
    guesses: { labels: sides, probabilities },
  };
}

function asGiven(truth: Truth, predictions: Predictions, { output }: ModelInfo): Judged {
  const guesses = output === "score" ? { labels: predictions.labels } : asGuesses(predictions);
  if (truth.multiLabel) guesses.labelSets ??= Array.from(guesses.labels, (label) => [label]);
  return { truth, guesses };
}

/**
 * Measures a model against labels. Rows that it leaves unscored count as wrong.
 *
 * @example
 * const { metrics } = await evaluate("labelled.csv", { model: "model.tm" });
 */
export async function evaluate(input: TrainingInput, options: EvaluateOptions = {}): Promise<Evaluation> {
  await checkOutputs([options.report], [input, options.model, options.labelWith]);
  const { notes, note } = keepNotes(options);
  const model = await openModel(options.model, options);
  const { info } = model;
  const { name, data, labelledBy } = await loadData(input, { ...options, ...labelsOf(info), keepBlank: true }, note);
  const predictions = await predictAll(model, data.texts, options.onProgress);

  const rowsGiven = (code: number, { labels }: Guesses = predictions) =>
    labels.filter((label) => label === code).length;
  const [blank, foreign] = [rowsGiven(EMPTY), rowsGiven(UNSUPPORTED_LANGUAGE)];
  if (blank > 0) note(`Counted as wrong: ${plural(blank, "row")} with no text.`);
  if (foreign > 0) note(`Counted as wrong: ${plural(foreign, "row")} in a language that the model does not read.`);

  const positions = options.keepNeutral ? undefined : polarClasses(data.targets);
  const { truth, guesses } = positions
    ? withoutNeutral(data.targets, predictions, info, positions)
    : asGiven(data.targets, predictions, info);
  const facts: Record<string, string> = { Data: name, Model: info.name };
  if (positions) {
    const undecided = rowsGiven(EMPTY, guesses) - blank;
    facts.Classes = `no row is labelled neutral, so the model's ${plural(rowsGiven(positions[1]), "neutral answer")} took the side they lean to`;
    if (undecided > 0) note(`Counted as wrong: ${plural(undecided, "row")} where the model leans neither way.`);
  }
  if (info.card.labelledBy) facts["Model taught by"] = info.card.labelledBy;
  const result = {
    title: `Evaluation of ${info.name}`,
    facts,
    labelledBy,
    notes,
    metrics: measure(truth, guesses, options.seed ?? DEFAULT_SEED),
    worstErrors: worstErrors(truth, guesses, data.texts),
  };
  await writeReport(result, options);
  return result;
}
