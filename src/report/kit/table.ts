import { type Content, type Html, html } from "./html.ts";

export interface TableSpec {
  caption?: string;
  columns: readonly string[];
  /** The first cell heads its row. Columns that hold only figures are set to the right. */
  rows: readonly (readonly Content[])[];
}

const isFigure = (cell: Content) =>
  typeof cell !== "object" && /^([-+−]?\d[\d\s.,%()±–to-]*|[–-]?)$/.test(`${cell ?? ""}`);

export function table({ caption, columns, rows }: TableSpec): Html {
  const align = columns.map((_, at) => at > 0 && rows.every((row) => isFigure(row[at])) && html` class="number"`);
  const cell = (content: Content, at: number) =>
    at === 0 ? html`<th scope="row">${content}</th>` : html`<td${align[at]}>${content}</td>`;
  // A region that may scroll sideways has to take focus, or a keyboard cannot move it.
  return html`<div class="table" tabindex="0" role="group" aria-label="${caption ?? "Table"}"><table>${
    caption && html`<caption>${caption}</caption>`
  }<thead><tr>${columns.map((name, at) => html`<th scope="col"${align[at]}>${name}</th>`)}</tr></thead><tbody>${rows.map(
    (row) => html`<tr>${row.map(cell)}</tr>`,
  )}</tbody></table></div>`;
}
