// The paper's measures: the precision, recall and F1 of the positive class.
import type { Metrics } from "../../evaluation/metrics.ts";
import type { Html } from "../../report/kit/html.ts";
import { lineChart } from "../../report/kit/lines.ts";
import { accuracyOf, macroF1Of } from "../claims.ts";
import type { Claim } from "../pages/content.ts";
import { positiveClass, positiveRatesOf } from "../stages.ts";

export type Rates = [precision: number, recall: number, f1: number];

const RATES = ["precision", "recall", "f1"] as const;

/** `claimed` and `byPaper` are set beside the honest figures. */
export function rateClaims(name: string, honest: Metrics, claimed?: Rates, byPaper?: Metrics): Claim[] {
  const others = byPaper && positiveRatesOf(byPaper);
  return positiveRatesOf(honest).map((ours, at) => ({
    name,
    claimed: claimed?.[at],
    byPaper: others?.[at].honest?.value,
    ...ours,
  }));
}

/** The measures that always answering positive does badly on. */
export function fairClaims(name: string, honest: Metrics, byPaper?: Metrics): Claim[] {
  return [
    { name, byPaper: byPaper?.macro.f1, ...macroF1Of(honest) },
    { name, byPaper: byPaper?.accuracy, ...accuracyOf(honest) },
  ];
}

interface Curve {
  name: string;
  points: { x: number; metrics: Metrics }[];
}

/** One chart for each measure, as in the paper's figures. */
export function ratesCharts(title: string, label: string, curves: Curve[]): Html[] {
  return RATES.map((rate) => {
    const series = curves.map(({ name, points }) => ({
      name,
      points: points.map(({ x, metrics: { classes, perClass } }) => ({ x, y: perClass[positiveClass(classes)][rate] })),
    }));
    return lineChart({
      title: `${title}: ${rate}`,
      half: true,
      x: { label },
      y: { label: rate, percent: true },
      series,
    });
  });
}
