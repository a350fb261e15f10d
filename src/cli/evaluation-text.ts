// Results of training and evaluation as the terminal shows them.
import { formatCount } from "../base/wording.ts";
import type { TrainResult } from "../commands/train.ts";
import type { Interval } from "../evaluation/bootstrap.ts";
import type { Rates } from "../evaluation/label-scores.ts";
import type { Metrics } from "../evaluation/metrics.ts";
import type { ComparedModel } from "../report/evaluation/content.ts";
import { formatTable, print, printJson } from "./terminal.ts";

const MOST_CONFUSION_CLASSES = 12;

export type Shown = Pick<TrainResult, "facts"> & Partial<Omit<TrainResult, "open">>;

const percent = (share: number) => (100 * share).toFixed(1);
const range = ({ low, high }: Interval) => `${percent(low)} to ${percent(high)}`;

function headlines(metrics: Metrics, builtIn?: Metrics): string {
  const { intervals, baseline, multiLabel } = metrics;
  const line = (name: string, key: "accuracy" | "macroF1" | "macroRecall") => {
    const of = ({ accuracy, macro }: Metrics) =>
      percent({ accuracy, macroF1: macro.f1, macroRecall: macro.recall }[key]);
    return [name, of(metrics), range(intervals[key]), ...(builtIn ? [of(builtIn)] : []), percent(baseline[key])];
  };
  return formatTable([
    ["", "%", "95% interval", ...(builtIn ? ["Built-in model"] : []), `Always "${baseline.answer.join(", ")}"`],
    line(multiLabel ? "Exact match" : "Accuracy", "accuracy"),
    line("Macro F1", "macroF1"),
    line("Macro recall", "macroRecall"),
  ]);
}

function byClass({ classes, perClass, macro, weighted, rows }: Metrics): string {
  const line = (name: string, { precision, recall, f1, jaccard }: Rates, support: number) => [
    name,
    ...[precision, recall, f1, jaccard].map(percent),
    formatCount(support),
  ];
  return formatTable([
    ["Class", "Precision", "Recall", "F1", "Jaccard", "Rows"],
    ...perClass.map((rates, at) => line(classes[at], rates, rates.support)),
    line("(macro mean)", macro, rows),
    line("(weighted mean)", weighted, rows),
  ]);
}

function confusionTable({ classes, confusion }: Metrics): string | undefined {
  if (!confusion || classes.length > MOST_CONFUSION_CLASSES) return undefined;
  return formatTable([
    ["True \\ given", ...classes],
    ...confusion.map((counts, at) => [classes[at], ...counts.map(formatCount)]),
  ]);
}

function otherFigures({ rmse, probabilities, unscored }: Metrics): string {
  const figures = {
    "RMSE between class positions": rmse?.toFixed(3),
    "calibration error": probabilities?.expectedCalibrationError.toFixed(3),
    "unscored rows": unscored ? formatCount(unscored) : undefined,
  };
  return Object.entries(figures)
    .flatMap(([name, value]) => (value ? `${name} ${value}` : []))
    .join(", ");
}

function comparisonTable(models: readonly ComparedModel[]): string {
  const { baseline } = models[0].metrics;
  const findsTerms = Boolean(models[0].extraction);
  const verdict = ({ difference }: ComparedModel) => {
    if (!difference) return "most accurate";
    const p = difference.pValue < 0.001 ? "p < 0.001" : `p = ${difference.pValue.toFixed(3)}`;
    return `${percent(difference.accuracy.difference)}, ${difference.significant ? "" : "not "}significant (${p})`;
  };
  const rows = models
    .toSorted((a, b) => b.metrics.accuracy - a.metrics.accuracy)
    .map((model) => {
      const { accuracy, intervals, macro } = model.metrics;
      const figures = [percent(accuracy), range(intervals.accuracy), percent(macro.f1), percent(macro.recall)];
      if (model.extraction) figures.push(percent(model.extraction.terms.f1));
      return [model.name, ...figures, model.fitSeconds?.toFixed(1) ?? "", verdict(model)];
    });
  return formatTable([
    [
      "Recipe",
      "Accuracy",
      "95% interval",
      "Macro F1",
      "Macro recall",
      ...(findsTerms ? ["Terms F1"] : []),
      "Fit, s",
      "Against the best",
    ],
    ...rows,
    [
      `(always "${baseline.answer.join(", ")}")`,
      percent(baseline.accuracy),
      "",
      percent(baseline.macroF1),
      percent(baseline.macroRecall),
    ],
  ]);
}

const shortened = (_key: string, value: unknown) =>
  typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value;

function searchLines({ optimizer, metric, trials, settings }: NonNullable<TrainResult["search"]>): string {
  const losses = trials.map(({ loss }) => loss);
  const dropped = trials.filter((trial) => trial.dropped).length;
  return [
    `Search by ${optimizer}: ${trials.length} trials, ${dropped} dropped early. Validation ${metric} went from ${percent(1 - losses[0])} to ${percent(1 - Math.min(...losses))}.`,
    formatTable(Object.entries(settings).map(([path, value]) => [path, JSON.stringify(value, shortened)])),
  ].join("\n");
}

function describe({
  facts,
  labelledBy,
  candidates,
  search,
  comparison,
  metrics,
  builtIn,
  learningCurve,
}: Shown): string {
  const sections = [
    Object.entries(facts)
      .map(([name, fact]) => `${name}: ${fact}`)
      .join("\n"),
    labelledBy &&
      `The labels were made by ${labelledBy}: these figures show agreement with that model, not with people.`,
    candidates &&
      formatTable([
        ["Tried", "On validation rows"],
        ...candidates.map(({ recipe, score }) => [recipe, percent(score)]),
      ]),
    search && searchLines(search),
    ...(comparison
      ? [comparisonTable(builtIn ? [...comparison, { ...builtIn, name: "(built-in model)" }] : comparison)]
      : [headlines, byClass, confusionTable, otherFigures].map((show) => metrics && show(metrics, builtIn?.metrics))),
    learningCurve &&
      formatTable([
        ["Training rows", "Accuracy", "Macro F1"],
        ...learningCurve.map(({ rows, accuracy, macroF1 }) => [formatCount(rows), percent(accuracy), percent(macroF1)]),
      ]),
  ];
  return sections.filter(Boolean).join("\n\n");
}

export function printEvaluation(result: Shown, { json, output }: { json?: boolean; output?: string }): void {
  if (json) printJson(result);
  else
    print(describe(result) + (output ? `\n\nWrote ${output}, fitted on ${formatCount(result.rows ?? 0)} rows.` : ""));
}
