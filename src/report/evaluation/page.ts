import { formatList, formatPercent, plural } from "../../base/wording.ts";
import type { Metrics } from "../../evaluation/metrics.ts";
import { GREY } from "../kit/colors.ts";
import { type Content, html } from "../kit/html.ts";
import { callout, columns, renderPage, tiles } from "../kit/page.ts";
import { table } from "../kit/table.ts";
import * as charts from "./charts.ts";
import type { EvaluationContent } from "./content.ts";
import { classTable, comparisonTable, errorMeasuresTable, formatInterval, mistakesTable } from "./tables.ts";

/** With fewer rows, a class's figures can be off by twenty points. */
const FEW_ROWS = 30;
const MOST_CLASSES_NAMED = 5;

/** What a reader must know before trusting the figures. */
function cautions({ metrics, labelledBy, builtIn }: EvaluationContent): Content {
  const { intervals, baseline, unscored, classes, perClass } = metrics;
  const rare = classes.filter((_, at) => perClass[at].support < FEW_ROWS);
  const rareNames = rare.length > MOST_CLASSES_NAMED ? plural(rare.length, "class", "classes") : formatList(rare);
  const messages = [
    labelledBy &&
      `The labels were made by ${labelledBy}, not by people. These figures show agreement with it, not whether either is right.`,
    intervals.accuracy.low <= baseline.accuracy &&
      "The model is not clearly more accurate than always giving the commonest answer.",
    builtIn &&
      builtIn.metrics.macro.f1 > metrics.macro.f1 &&
      "On these rows, the built-in model has the higher macro F1.",
    unscored > 0 && `The model left ${plural(unscored, "row")} unscored. An unscored row counts as wrong.`,
    rare.length > 0 && `There are fewer than ${FEW_ROWS} test rows of ${rareNames}, so the figures by class are rough.`,
  ];
  return messages.map((message) => !!message && callout(message));
}

function headlines({ accuracy, macro, intervals, baseline, multiLabel }: Metrics, builtIn?: Metrics): Content {
  return [
    tiles([
      {
        name: multiLabel ? "Every label right" : "Accuracy",
        value: formatPercent(accuracy),
        detail: formatInterval(intervals.accuracy),
      },
      { name: "Macro F1", value: formatPercent(macro.f1), detail: formatInterval(intervals.macroF1) },
      { name: "Macro recall", value: formatPercent(macro.recall), detail: formatInterval(intervals.macroRecall) },
      ...(builtIn
        ? [
            {
              name: "Built-in model",
              value: formatPercent(builtIn.accuracy),
              detail: `macro F1 ${formatPercent(builtIn.macro.f1)}`,
              color: GREY,
            },
          ]
        : []),
      {
        name: "Majority baseline",
        value: formatPercent(baseline.accuracy),
        detail: `always ${formatList(baseline.answer) || "no label"}`,
        color: GREY,
      },
    ]),
    html`<p class="note">The ranges are 95% bootstrap intervals. Macro figures give every class the same weight.</p>`,
  ];
}

function probabilitySection(metrics: Metrics): Content {
  const scores = metrics.probabilities;
  return [
    scores?.curves.length ? columns(charts.rocChart(scores), charts.precisionRecallChart(scores)) : undefined,
    columns(scores?.calibration.length ? charts.calibrationChart(scores) : undefined, errorMeasuresTable(metrics)),
  ];
}

/** One self-contained HTML page for a training run, an evaluation, a comparison or a search. */
export function evaluationPage(content: EvaluationContent): string {
  const { title, facts, labelledBy, metrics, worstErrors, history, learningCurve, comparison, tuning } = content;
  const section = (id: string, title: string, body: Content) => (body ? { id, title, body } : undefined);
  const filled = <Item>(list: Item[] | undefined, draw: (list: Item[]) => Content) => !!list?.length && draw(list);
  const best = comparison?.find(({ difference }) => !difference)?.name;
  const labels = labelledBy ? `Made by ${labelledBy}` : "As given in the data";
  return renderPage({
    kind: "Evaluation",
    title,
    subtitle: `Measured on ${plural(metrics.rows, "row")} in ${plural(metrics.classes.length, "class", "classes")}.`,
    sections: [
      section("results", best ? `Results of ${best}` : "Results", [
        headlines(metrics, content.builtIn?.metrics),
        cautions(content),
      ]),
      section(
        "comparison",
        "Comparison",
        filled(comparison, (models) => [
          columns(charts.comparisonChart(models, "accuracy"), charts.comparisonChart(models, "macroF1")),
          comparisonTable(models),
        ]),
      ),
      section("classes", "Classes", [classTable(metrics), charts.confusionChart(metrics)]),
      section("probabilities", "Probabilities", metrics.probabilities && probabilitySection(metrics)),
      section(
        "epochs",
        "Training",
        filled(history, (epochs) => columns(charts.epochChart(epochs, "accuracy"), charts.epochChart(epochs, "loss"))),
      ),
      section("learning", "More data", filled(learningCurve, charts.learningCurveChart)),
      section("tuning", "Tuning", filled(tuning, charts.tuningChart)),
      section("errors", "Worst errors", filled(worstErrors, mistakesTable)),
      section(
        "method",
        "Method",
        table({ columns: ["Part", "How"], rows: Object.entries({ Labels: labels, ...facts }) }),
      ),
    ],
  });
}
