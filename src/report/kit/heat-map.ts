import * as Plot from "@observablehq/plot";
import { formatCount, shorten } from "../../base/wording.ts";
import { rowFrame } from "./bars.ts";
import { BLUE, inkOn, shade } from "./colors.ts";
import { type Caption, figure } from "./figure.ts";
import type { Html } from "./html.ts";
import { FONT_SIZE, plotSvg } from "./plot.ts";
import { textWidth } from "./text-width.ts";

const SLANTED_CHARACTERS = 14;

export interface HeatMap extends Caption {
  rows: { label: string; names: string[] };
  columns: { label: string; names: string[] };
  /** One list per row. */
  values: number[][];
  /** Counts by default. */
  format?: (value: number) => string;
  /** Shades each cell by its share of its row, as suits a confusion matrix, not by its value. */
  shadeByRow?: boolean;
}

export function heatMap({ rows, columns, values, format = formatCount, shadeByRow, ...caption }: HeatMap): Html {
  const largest = values.flat().reduce((most, value) => Math.max(most, value || 0), 0);
  const cells = values.flatMap((line, row) => {
    const full = (shadeByRow ? line.reduce((sum, value) => sum + value, 0) : largest) || 1;
    return line.map((value, column) => ({
      row,
      column,
      text: format(value),
      color: value > 0 ? shade(BLUE, (0.9 * value) / full) : "#f6f8fa",
      title: `${rows.label} ${rows.names[row]}, ${columns.label} ${columns.names[column]}: ${format(value)}`,
    }));
  });
  const drawing = (width: number) => {
    const frame = rowFrame(rows.names, width, []);
    const marginLeft = frame.marginLeft + 20;
    const cellWidth = (width - marginLeft - frame.marginRight) / columns.names.length;
    const slanted = columns.names.some((name) => textWidth(name, FONT_SIZE) > cellWidth);
    const marginBottom = slanted ? 110 : 48;
    return plotSvg({
      ...frame,
      marginLeft,
      marginBottom,
      height: rows.names.length * Math.max(20, Math.min(52, cellWidth)) + marginBottom,
      y: { ...frame.y, label: rows.label, padding: 0.04 },
      x: {
        type: "band",
        label: columns.label,
        padding: 0.04,
        tickSize: 0,
        tickRotate: slanted ? -50 : 0,
        tickFormat: (column: number) => shorten(columns.names[column], slanted ? SLANTED_CHARACTERS : 80),
      },
      color: { type: "identity" },
      marks: [
        Plot.cell(cells, { x: "column", y: "row", fill: "color", title: "title" }),
        Plot.text(cells, {
          filter: ({ text }) => textWidth(text, FONT_SIZE) < cellWidth,
          x: "column",
          y: "row",
          text: "text",
          fill: ({ color }) => inkOn(color),
          pointerEvents: "none",
        }),
      ],
    });
  };
  const data = { columns: [rows.label, ...columns.names], rows: values.map((line, row) => [rows.names[row], ...line]) };
  return figure({ ...caption, drawing, data });
}
