// The charts of an evaluation. Each takes a caption, so that another page can retitle it or set it at half width.
import type { CurvePoint } from "../../evaluation/curves.ts";
import type { Metrics } from "../../evaluation/metrics.ts";
import type { ProbabilityScores } from "../../evaluation/probability-scores.ts";
import { sum } from "../../math/sum.ts";
import { barChart } from "../kit/bars.ts";
import { classColors, GREY } from "../kit/colors.ts";
import type { Caption } from "../kit/figure.ts";
import { heatMap } from "../kit/heat-map.ts";
import type { Html } from "../kit/html.ts";
import { type Axis, lineChart } from "../kit/lines.ts";
import type { ComparedModel, EpochScores, LearningPoint, TuningRun } from "./content.ts";

const wholeRange = (label: string): Axis => ({ label, domain: [0, 1], percent: true });

/** More would make a chart that nobody can read, and a page that grows with the square of the classes. */
const MOST_DRAWN = { classes: 30, curves: 12 };

/** Of many classes, those with the most errors in either direction. The rest stand together as one. */
function mostConfused({ classes, confusion = [] }: Metrics): { names: string[]; counts: number[][] } {
  if (classes.length <= MOST_DRAWN.classes) return { names: classes, counts: confusion };
  const errors = classes.map((_, label) =>
    sum(confusion.map((row, other) => (other === label ? 0 : row[label] + confusion[label][other]))),
  );
  const shown = [...classes.keys()].sort((a, b) => errors[b] - errors[a]).slice(0, MOST_DRAWN.classes);
  const cells = (row: number[]) => [
    ...shown.map((label) => row[label]),
    sum(row) - sum(shown.map((label) => row[label])),
  ];
  return { names: shown.map((label) => classes[label]), counts: shown.map((label) => cells(confusion[label])) };
}

/** Nothing for multi-label data, which has no confusion matrix. */
export function confusionChart(metrics: Metrics, caption?: Partial<Caption>): Html | undefined {
  const { classes, confusion, perClass, unscored } = metrics;
  if (!confusion) return undefined;
  const { names, counts } = mostConfused(metrics);
  const some = names.length < classes.length;
  const withUnscored = (row: number[], at: number) => [...row, perClass[classes.indexOf(names[at])].support - sum(row)];
  return heatMap({
    title: "Confusion matrix",
    note: `${some ? `The ${names.length} classes with the most errors. ` : ""}Right answers lie on the diagonal. Each cell is shaded by its share of its row.`,
    rows: { label: "Label", names },
    columns: {
      label: "Model's answer",
      names: [...names, ...(some ? ["(other)"] : []), ...(unscored ? ["(unscored)"] : [])],
    },
    values: unscored ? counts.map(withUnscored) : counts,
    shadeByRow: true,
    ...caption,
  });
}

const whichClasses = ({ curves }: ProbabilityScores) =>
  curves.length > MOST_DRAWN.curves ? `${MOST_DRAWN.curves} classes, from the worst to the best: each` : "Each class";

function curveSeries(
  { curves: all }: ProbabilityScores,
  area: "rocAuc" | "averagePrecision",
  place: (point: CurvePoint) => { x: number; y: number },
) {
  const byArea = all.toSorted((a, b) => a[area] - b[area]);
  const step = (all.length - 1) / (MOST_DRAWN.curves - 1);
  const curves = step > 1 ? Array.from({ length: MOST_DRAWN.curves }, (_, at) => byArea[Math.round(at * step)]) : all;
  const colorOf = classColors(curves.map(({ name }) => name));
  return curves.map((curve) => ({
    name: `${curve.name} (${curve[area].toFixed(3)})`,
    color: colorOf(curve.name),
    points: curve.points.map(place),
  }));
}

export function rocChart(scores: ProbabilityScores, caption?: Partial<Caption>): Html {
  return lineChart({
    title: "ROC curves",
    note: `${whichClasses(scores)} against the rest, with the area under its curve. Guessing follows the dashed line.`,
    half: true,
    x: wholeRange("False positive rate"),
    y: wholeRange("True positive rate"),
    series: curveSeries(scores, "rocAuc", (point) => ({ x: point.falsePositiveRate, y: point.recall })),
    diagonal: true,
    ...caption,
  });
}

export function precisionRecallChart(scores: ProbabilityScores, caption?: Partial<Caption>): Html {
  return lineChart({
    title: "Precision and recall",
    note: `${whichClasses(scores)} against the rest, with its average precision. Guessing scores the class's share of the rows.`,
    half: true,
    x: wholeRange("Recall"),
    y: wholeRange("Precision"),
    series: curveSeries(scores, "averagePrecision", (point) => ({ x: point.recall, y: point.precision })),
    ...caption,
  });
}

export function calibrationChart(scores: ProbabilityScores, caption?: Partial<Caption>): Html {
  const gap = (100 * scores.expectedCalibrationError).toFixed(1);
  return lineChart({
    title: "Calibration",
    note: `Below the dashed line the model is surer than it should be. The mean gap is ${gap} points.`,
    half: true,
    x: wholeRange("Stated probability"),
    y: wholeRange("Share right"),
    series: [{ name: "Model", points: scores.calibration.map(({ stated, observed }) => ({ x: stated, y: observed })) }],
    diagonal: true,
    ...caption,
  });
}

/** Leaves out the points without a value, and the series without points. */
function seriesOf<Row>(
  rows: Row[],
  x: (row: Row, at: number) => number,
  ys: Record<string, (row: Row) => number | undefined>,
) {
  return Object.entries(ys).flatMap(([name, y]) => {
    const points = rows.map((row, at) => ({ x: x(row, at), y: y(row) ?? Number.NaN }));
    const known = points.filter((point) => !Number.isNaN(point.y));
    return known.length > 0 ? [{ name, points: known }] : [];
  });
}

export function epochChart(history: EpochScores[], measure: "accuracy" | "loss", caption?: Partial<Caption>): Html {
  const isLoss = measure === "loss";
  return lineChart({
    title: isLoss ? "Loss by epoch" : "Accuracy by epoch",
    half: true,
    x: { label: "Epoch" },
    y: { label: isLoss ? "Loss" : "Accuracy", percent: !isLoss },
    series: seriesOf(history, (_, at) => at + 1, {
      Training: (epoch) => epoch[measure],
      Validation: (epoch) => (isLoss ? epoch.validationLoss : epoch.validationAccuracy),
    }),
    ...caption,
  });
}

export function learningCurveChart(curve: LearningPoint[], caption?: Partial<Caption>): Html {
  return lineChart({
    title: "Learning curve",
    note: "While the held-out lines still rise, more labelled rows will help.",
    x: { label: "Training rows" },
    y: { label: "Score", percent: true },
    series: seriesOf(curve, (point) => point.rows, {
      "Held-out accuracy": (point) => point.accuracy,
      "Held-out macro F1": (point) => point.macroF1,
      "Training accuracy": (point) => point.trainAccuracy,
    }),
    ...caption,
  });
}

export function comparisonChart(
  models: ComparedModel[],
  measure: "accuracy" | "macroF1",
  caption?: Partial<Caption>,
): Html {
  const title = measure === "accuracy" ? "Accuracy" : "Macro F1";
  const bars = models.map(({ name, metrics }) => ({
    name,
    value: measure === "accuracy" ? metrics.accuracy : metrics.macro.f1,
    ...metrics.intervals[measure],
  }));
  return barChart({
    title,
    note: "Whiskers show 95% intervals.",
    half: true,
    measure: title,
    bars: [...bars, { name: "Majority class", value: models[0].metrics.baseline[measure], color: GREY }],
    ...caption,
  });
}

export function tuningChart(runs: TuningRun[], caption?: Partial<Caption>): Html {
  const series = runs.map(({ name, losses }) => {
    let best = Infinity;
    const points = losses.map((loss, trial) => {
      if (Number.isFinite(loss)) best = Math.min(best, loss);
      return { x: trial + 1, y: best };
    });
    return { name, points: points.filter(({ y }) => y < Infinity) };
  });
  return lineChart({
    title: "Convergence of the search",
    note: "The lowest validation loss found so far. The search never saw the test rows.",
    x: { label: "Trial" },
    y: { label: "Validation loss" },
    series,
    ...caption,
  });
}
