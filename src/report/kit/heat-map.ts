import * as Plot from "@observablehq/plot";
import { formatCount, shorten } from "../../base/wording.ts";
import { rowFrame } from "./bars.ts";
import { BLUE, inkOn, shade } from "./colors.ts";
import { type Caption, type FigureData, figure } from "./figure.ts";
import type { Html, Tags } from "./html.ts";
import { FONT_SIZE, plotSvg, tagged } from "./plot.ts";
import { textWidth } from "./text-width.ts";

const SLANTED_CHARACTERS = 14;

export interface HeatMap extends Caption {
  rows: { label: string; names: string[]; tags?: Tags[] };
  /** `ticks` are shorter names for the axis, of which some may be skipped. */
  columns: { label: string; names: string[]; ticks?: string[]; tags?: Tags[] };
  /** One list per row. */
  values: number[][];
  /** Counts by default. */
  format?: (value: number) => string;
  /** Shades each cell by its share of its row, as suits a confusion matrix, not by its value. */
  shadeByRow?: boolean;
  color?: string;
  /** Low rows, and no titles on the axes. */
  compact?: boolean;
  /** In place of the values. */
  data?: FigureData;
}

export function heatMap({
  rows,
  columns,
  values,
  format = formatCount,
  shadeByRow,
  color = BLUE,
  compact,
  data,
  ...caption
}: HeatMap): Html {
  const largest = values.flat().reduce((most, value) => Math.max(most, value || 0), 0);
  const cells = values.flatMap((line, row) => {
    const full = (shadeByRow ? line.reduce((sum, value) => sum + value, 0) : largest) || 1;
    return line.map((value, column) => ({
      row,
      column,
      text: format(value),
      color: value > 0 ? shade(color, (0.9 * value) / full) : "#f6f8fa",
      title: `${rows.label} ${rows.names[row]}, ${columns.label} ${columns.names[column]}: ${format(value) || "too few"}`,
      tags: { ...rows.tags?.[row], ...columns.tags?.[column] },
    }));
  });
  const drawing = (width: number) => {
    const frame = rowFrame(rows.names, width, []);
    const marginLeft = frame.marginLeft + (compact ? 0 : 20);
    const cellWidth = (width - marginLeft - frame.marginRight) / columns.names.length;
    const ticks = columns.ticks ?? columns.names;
    const widest = Math.max(...ticks.map((name) => textWidth(name, FONT_SIZE)));
    const every = Math.ceil((columns.ticks ? widest + 12 : FONT_SIZE + 2) / cellWidth);
    const slanted = !columns.ticks && widest > cellWidth;
    const marginBottom = (slanted ? 110 : 48) - (compact ? 20 : 0);
    return plotSvg({
      ...frame,
      marginLeft,
      marginBottom,
      height: rows.names.length * Math.max(20, Math.min(compact ? 25 : 52, cellWidth)) + marginBottom,
      y: { ...frame.y, label: compact ? null : rows.label, padding: 0.04 },
      x: {
        type: "band",
        label: compact ? null : columns.label,
        ticks: [...ticks.keys()].filter(
          (column) => column % every === 0 && (!columns.ticks || every === 1 || column + every / 2 <= ticks.length),
        ),
        padding: 0.04,
        tickSize: 0,
        tickRotate: slanted ? -50 : 0,
        tickFormat: (column: number) => shorten(ticks[column], slanted ? SLANTED_CHARACTERS : 80),
      },
      color: { type: "identity" },
      marks: [
        Plot.cell(cells, { x: "column", y: "row", fill: "color", title: "title", render: tagged(cells) }),
        Plot.text(cells, {
          filter: ({ text }) => textWidth(compact ? "100%" : text, FONT_SIZE) < cellWidth,
          x: "column",
          y: "row",
          text: "text",
          fill: ({ color }) => inkOn(color),
          pointerEvents: "none",
        }),
      ],
    });
  };
  const table = {
    columns: [rows.label, ...columns.names],
    rows: values.map((line, row) => [rows.names[row], ...line]),
  };
  return figure({ ...caption, drawing, data: data ?? table });
}
