import { csvOf, figuresIn } from "../../report/kit/figure.ts";
import { html } from "../../report/kit/html.ts";
import { callout, renderPage } from "../../report/kit/page.ts";
import { table } from "../../report/kit/table.ts";
import type { ReproductionContent, ResultTable } from "./content.ts";
import { cellsOf, dataOf } from "./tables.ts";

const slug = (title: string) =>
  title
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");

const resultTable = (result: ResultTable) => [
  table({ caption: result.title, ...cellsOf(result) }),
  result.note && html`<p class="note">${result.note}</p>`,
];

function page({ paper, summary, quick, facts, labelledBy, notes, parts }: ReproductionContent): string {
  const cautions = [
    quick &&
      callout(
        "This is the quick setting, with fewer rows and smaller models. Its figures are not those of a full run.",
      ),
    labelledBy &&
      callout(`The labels were made by ${labelledBy}, not by people. The figures show agreement with it, not truth.`),
  ];
  const method = [
    html`<p>An honest figure comes from test rows that took no part in any fit or choice, and have no copy among the training rows. The majority baseline always gives those rows' commonest answer.</p>`,
    table({ columns: ["Part", "How"], rows: Object.entries(facts) }),
    notes.map((note) => html`<p class="note">${note}</p>`),
  ];
  return renderPage({
    kind: "Reproduction",
    title: paper,
    subtitle: summary,
    sections: [
      ...parts.map(({ title, text, tables = [], charts }, at) => ({
        id: slug(title),
        title,
        body: [at === 0 && cautions, text && html`<p>${text}</p>`, tables.map(resultTable), charts],
      })),
      { id: "method", title: "Method", body: method },
    ],
  });
}

/** The page, and a CSV file for each table and chart, by their paths in the output folder. */
export function reproductionFiles(content: ReproductionContent): Map<string, string> {
  const files = new Map([["report.html", page(content)]]);
  const add = (folder: string, title: string, csv: string) => {
    let path = `${folder}/${slug(title)}.csv`;
    for (let copy = 2; files.has(path); copy++) path = `${folder}/${slug(title)}-${copy}.csv`;
    files.set(path, csv);
  };
  for (const { tables = [], charts } of content.parts) {
    for (const result of tables) add("tables", result.title, csvOf(dataOf(result)));
    for (const { title, csv } of figuresIn(html`${charts}`)) add("plots", title, csv);
  }
  return files;
}
