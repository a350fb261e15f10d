// Results of training and evaluation as the terminal shows them.
import type { Interval } from "../evaluation/bootstrap.ts";
import type { Rates } from "../evaluation/label-scores.ts";
import type { Metrics } from "../evaluation/metrics.ts";
import type { ComparedModel } from "../report/evaluation/content.ts";
import type { TrainResult } from "../training/train.ts";
import { formatTable, print, printJson } from "./terminal.ts";

const MOST_CONFUSION_CLASSES = 12;

type Shown = Pick<TrainResult, "facts"> & Partial<Omit<TrainResult, "open">>;

const percent = (share: number) => (100 * share).toFixed(1);
const range = ({ low, high }: Interval) => `${percent(low)} to ${percent(high)}`;
const whole = (count: number) => count.toLocaleString("en");

function headlines({ accuracy, macro, intervals, baseline, multiLabel }: Metrics): string {
  return formatTable([
    ["", "%", "95% interval", `Always "${baseline.answer.join(", ")}"`],
    [multiLabel ? "Exact match" : "Accuracy", percent(accuracy), range(intervals.accuracy), percent(baseline.accuracy)],
    ["Macro F1", percent(macro.f1), range(intervals.macroF1), percent(baseline.macroF1)],
    ["Macro recall", percent(macro.recall), range(intervals.macroRecall), percent(baseline.macroRecall)],
  ]);
}

function byClass({ classes, perClass, macro, weighted, rows }: Metrics): string {
  const line = (name: string, { precision, recall, f1, jaccard }: Rates, support: number) => [
    name,
    ...[precision, recall, f1, jaccard].map(percent),
    whole(support),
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
    ...confusion.map((counts, at) => [classes[at], ...counts.map(whole)]),
  ]);
}

function otherFigures({ rmse, probabilities, unscored }: Metrics): string {
  const figures = {
    "RMSE between class positions": rmse?.toFixed(3),
    "calibration error": probabilities?.expectedCalibrationError.toFixed(3),
    "unscored rows": unscored ? whole(unscored) : undefined,
  };
  return Object.entries(figures)
    .flatMap(([name, value]) => (value ? `${name} ${value}` : []))
    .join(", ");
}

function comparisonTable(models: readonly ComparedModel[]): string {
  const { baseline } = models[0].metrics;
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
      return [model.name, ...figures, model.fitSeconds?.toFixed(1) ?? "", verdict(model)];
    });
  return formatTable([
    ["Recipe", "Accuracy", "95% interval", "Macro F1", "Macro recall", "Fit, s", "Against the best"],
    ...rows,
    [
      `(always "${baseline.answer.join(", ")}")`,
      percent(baseline.accuracy),
      "",
      percent(baseline.macroF1),
      percent(baseline.macroRecall),
      "",
      "",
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

function describe({ facts, labelledBy, candidates, search, comparison, metrics, learningCurve }: Shown): string {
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
      ? [comparisonTable(comparison)]
      : [headlines, byClass, confusionTable, otherFigures].map((show) => metrics && show(metrics))),
    learningCurve &&
      formatTable([
        ["Training rows", "Accuracy", "Macro F1"],
        ...learningCurve.map(({ rows, accuracy, macroF1 }) => [whole(rows), percent(accuracy), percent(macroF1)]),
      ]),
  ];
  return sections.filter(Boolean).join("\n\n");
}

export function printEvaluation(result: Shown, { json, output }: { json?: boolean; output?: string }): void {
  if (json) printJson(result);
  else print(describe(result) + (output ? `\n\nWrote ${output}, fitted on ${whole(result.rows ?? 0)} rows.` : ""));
}
