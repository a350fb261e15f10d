import { formatCount, formatPercent, shorten } from "../../base/wording.ts";
import type { Interval } from "../../evaluation/bootstrap.ts";
import type { Rates } from "../../evaluation/label-scores.ts";
import type { Metrics } from "../../evaluation/metrics.ts";
import type { Difference } from "../../evaluation/significance.ts";
import type { Mistake } from "../../evaluation/worst-errors.ts";
import { type Html, html } from "../kit/html.ts";
import { type TableSpec, table } from "../kit/table.ts";
import type { ComparedModel } from "./content.ts";

const LONGEST_TEXT = 600;

const explained = (note: string, spec: TableSpec) => html`${table(spec)}<p class="note">${note}</p>`;

export function formatInterval({ low, high }: Interval): string {
  return `${formatPercent(low)} to ${formatPercent(high)}`;
}

export function classTable({ classes, perClass, macro, weighted, micro }: Metrics): Html {
  const cells = ({ precision, recall, f1, jaccard }: Rates) =>
    [precision, recall, f1, jaccard].map((rate) => formatPercent(rate));
  return explained(
    "Precision is the share of a class's answers that are right; recall, the share of its rows that are found.",
    {
      caption: "Figures by class",
      columns: ["Class", "Precision", "Recall", "F1", "Jaccard", "Rows"],
      rows: [
        ...perClass.map((rates, at) => [classes[at], ...cells(rates), formatCount(rates.support)]),
        [html`<em>Macro average</em>`, ...cells(macro), ""],
        [html`<em>Weighted average</em>`, ...cells(weighted), ""],
        [html`<em>Micro average</em>`, ...cells(micro), ""],
      ],
    },
  );
}

export function errorMeasuresTable({ probabilities, rmse }: Metrics): Html {
  const measures = {
    "Mean ROC area": probabilities?.rocAuc,
    "Mean average precision": probabilities?.averagePrecision,
    "Expected calibration error": probabilities?.expectedCalibrationError,
    "Log loss": probabilities?.logLoss,
    "RMSE of the probabilities": probabilities?.rmse,
    "RMSE of the class positions": rmse,
  };
  const rows = Object.entries(measures).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, value.toFixed(3)]],
  );
  return table({ columns: ["Measure", "Value"], rows });
}

function verdict(difference: Difference | undefined): string[] {
  if (!difference) return ["", "", "best"];
  const { accuracy, pValue, significant } = difference;
  const points = (share: number) => (100 * share).toFixed(1);
  const gap = `${points(accuracy.difference)} (${points(accuracy.low)} to ${points(accuracy.high)})`;
  const direction = accuracy.difference < 0 ? "less accurate" : "more accurate";
  return [gap, pValue < 0.001 ? "under 0.001" : pValue.toFixed(3), significant ? direction : "no clear difference"];
}

export function comparisonTable(models: ComparedModel[]): Html {
  return explained(
    "Each gap is in points of accuracy, with its 95% interval. p is from McNemar's test, corrected for the number of models.",
    {
      caption: "Against the best model",
      columns: ["Model", "Accuracy", "Macro F1", "Fit, s", "Gap to the best", "p", "Verdict"],
      rows: models.map(({ name, metrics, difference, fitSeconds }) => [
        name,
        formatPercent(metrics.accuracy),
        formatPercent(metrics.macro.f1),
        fitSeconds?.toFixed(1),
        ...verdict(difference),
      ]),
    },
  );
}

export function mistakesTable(mistakes: Mistake[]): Html {
  const names = (classes: string[]) => classes.join(", ") || "(none)";
  return explained("Read these first: some will be wrong labels, not wrong answers.", {
    caption: "The surest wrong answers",
    columns: ["Label", "Answer", "Sure", "Text"],
    rows: mistakes.map(({ text, truth, guess, confidence }) => [
      names(truth),
      names(guess),
      confidence === undefined ? "–" : formatPercent(confidence, 0),
      html`<bdi>${shorten(text, LONGEST_TEXT)}</bdi>`,
    ]),
  });
}
