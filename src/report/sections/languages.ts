import { formatCount, formatPercent } from "../../base/wording.ts";
import { languageName } from "../../findings/names.ts";
import type { LanguageQuality } from "../../findings/summary-format.ts";
import { html } from "../kit/html.ts";
import type { Section } from "../kit/page.ts";
import { table } from "../kit/table.ts";
import type { View } from "../view.ts";

const qualityWords = ({ recall, classes, rows, on }: LanguageQuality) =>
  `${recall.toFixed(0)}% on ${classes} classes, where guessing gets ${Math.round(100 / classes)}% (${formatCount(rows)} ${on})`;

export function languagesSection({ languages = [], run, focus }: View): Section | undefined {
  const measured = run.model.card.languages;
  if (languages.length === 0 || (languages.length === 1 && !measured)) return undefined;
  const rows = languages.map(({ name, n, counts, unscored }) => [
    name ? languageName(name) : "Other or unknown",
    formatCount(n),
    formatCount(unscored),
    counts ? formatPercent(counts[focus] / n, 0) : "–",
    ...(measured ? [Object.hasOwn(measured, name) ? qualityWords(measured[name]) : "Not measured"] : []),
  ]);
  const body = [
    languages.length > 1 &&
      html`<p>The model is not equally good in every language, so a gap between two may be the model's and not the writers'.</p>`,
    table({
      columns: ["Language", "Scored", "Unscored", `Share ${focus}`, ...(measured ? ["The model's quality"] : [])],
      rows,
    }),
    measured &&
      html`<p class="note">Quality is the share of each class that the model found in texts that it did not train on, averaged over the classes. Shares are uncorrected.</p>`,
  ];
  return { id: "languages", title: "Languages", body };
}
