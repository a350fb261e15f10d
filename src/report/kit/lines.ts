import * as Plot from "@observablehq/plot";
import { GREY, seriesColor } from "./colors.ts";
import { type Caption, figure } from "./figure.ts";
import type { Html } from "./html.ts";
import { plotSvg } from "./plot.ts";

const MOST_DOTS = 30;

export interface Axis {
  label: string;
  domain?: [number, number];
  log?: boolean;
  /** Shows values from 0 to 1 as percentages. */
  percent?: boolean;
}

export interface Series {
  name: string;
  color?: string;
  /** `low` and `high` draw a band. A `y` of NaN breaks the line. */
  points: { x: number; y: number; low?: number; high?: number }[];
}

export interface LineChart extends Caption {
  x: Axis;
  y: Axis;
  series: Series[];
  /** A dashed line from (0, 0) to (1, 1), for ROC and calibration curves. */
  diagonal?: boolean;
}

function scaleOf({ label, domain, log, percent }: Axis): Plot.ScaleOptions {
  const tickFormat = percent ? (value: number) => `${Number((value * 100).toFixed(1))}%` : undefined;
  return { label, domain, tickFormat, type: log ? "log" : "linear", labelArrow: "none", ticks: 5, nice: !domain };
}

export function lineChart({ x, y, series, diagonal, ...caption }: LineChart): Html {
  const colored = series.map((one, at) => ({ ...one, color: one.color ?? seriesColor(at) }));
  const hasBands = series.some(({ points }) => points.some(({ low }) => low !== undefined));
  const marks = colored.map(({ name, color, points }) => [
    hasBands ? Plot.areaY(points, { x: "x", y1: "low", y2: "high", fill: color, fillOpacity: 0.15 }) : null,
    Plot.line(points, { x: "x", y: "y", stroke: color, strokeWidth: 2, title: () => name }),
    points.length <= MOST_DOTS ? Plot.dot(points, { x: "x", y: "y", fill: color, r: 3 }) : null,
  ]);
  const guide = diagonal
    ? Plot.line([0, 1], { x: (at) => at, y: (at) => at, stroke: GREY, strokeDasharray: "4 4" })
    : null;
  return figure({
    ...caption,
    legend: series.length > 1 ? colored : [],
    drawing: (width) =>
      plotSvg({
        width,
        height: 300,
        marginTop: 30,
        marginLeft: 52,
        marginBottom: 44,
        x: { ...scaleOf(x), labelAnchor: "center" },
        y: { ...scaleOf(y), grid: true },
        marks: [guide, marks],
      }),
    data: {
      columns: ["series", x.label, y.label, ...(hasBands ? ["low", "high"] : [])],
      rows: series.flatMap(({ name, points }) =>
        points.map((point) => [name, point.x, point.y, ...(hasBands ? [point.low, point.high] : [])]),
      ),
    },
  });
}
