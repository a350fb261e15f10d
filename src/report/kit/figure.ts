import { decodeHTMLStrict } from "entities";
import { formatCount } from "../../base/wording.ts";
import { CellSpeller } from "../../io/formats/csv/spelling.ts";
import { type Html, html } from "./html.ts";
import { table } from "./table.ts";

const WIDTHS = { wide: 880, half: 400, narrow: 340 };
const TABLE_ROWS = 60;

export interface Caption {
  title: string;
  /** How to read the chart. It goes with the SVG and PNG downloads too. */
  note?: string;
  /** Half the page's width, for use in `columns`. */
  half?: boolean;
}

export interface FigureData {
  columns: string[];
  rows: (string | number | undefined)[][];
}

export interface FigureSpec extends Caption {
  legend?: { name: string; color: string }[];
  /** An SVG. A function is called for a desktop's width and a phone's, so that text keeps its size. */
  drawing: Html | ((width: number) => Html);
  /** What the chart shows: its CSV download, and the table that stands in for it. */
  data: FigureData;
}

/** A chart with its title, legend, numbers and download buttons. */
export function figure({ title, note, half, legend = [], drawing, data }: FigureSpec): Html {
  const rows = data.rows.map((row) => row.map(cellText));
  const swatches = legend.map(({ name, color }) => html`<li><i style="background:${color}"></i>${name}</li>`);
  const buttons = ["svg", "png", "csv"].map((format) => {
    const name = format.toUpperCase();
    return html`<button type="button" data-download="${format}" aria-label="Download ${name}: ${title}">${name}</button>`;
  });
  return html`<figure data-csv="${csvOf(data)}">
<figcaption><h3>${title}</h3>${note && html`<p>${note}</p>`}</figcaption>
${swatches.length > 0 && html`<ul class="legend">${swatches}</ul>`}
<div class="drawing" role="img" aria-label="${title}. The numbers follow.">${draw(drawing, half)}</div>
<div class="tools"><div class="downloads">${buttons}</div><details><summary>Numbers</summary>${table({
    columns: data.columns,
    rows: rows.slice(0, TABLE_ROWS),
  })}${rows.length > TABLE_ROWS && html`<p class="note">The CSV has all ${formatCount(rows.length)} rows.</p>`}</details></div>
</figure>`;
}

export function csvOf({ columns, rows }: FigureData): string {
  const speller = new CellSpeller(",", false);
  return [columns, ...rows].map((row) => `${speller.row(row.map(cellText))}\n`).join("");
}

/** The title and CSV download of each figure that `figure` wrote into some markup. */
export function figuresIn({ markup }: Html): { title: string; csv: string }[] {
  const found = markup.matchAll(/<figure data-csv="([^"]*)">\n<figcaption><h3>([^<]*)</g);
  return Array.from(found, ([, csv, title]) => ({ title: decodeHTMLStrict(title), csv: decodeHTMLStrict(csv) }));
}

function draw(drawing: FigureSpec["drawing"], half = false): Html {
  if (typeof drawing !== "function") return drawing;
  if (half) return drawing(WIDTHS.half);
  return html`<div class="wide">${drawing(WIDTHS.wide)}</div><div class="narrow">${drawing(WIDTHS.narrow)}</div>`;
}

export function cellText(cell: string | number | undefined): string {
  if (typeof cell !== "number") return cell ?? "";
  return Number.isFinite(cell)
    ? String(Math.abs(cell) < 1 ? Number(cell.toPrecision(4)) : Number(cell.toFixed(4)))
    : "";
}
