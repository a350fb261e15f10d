import type { Summary } from "../findings/summary-format.ts";
import { formatDays } from "./dates.ts";
import { plural } from "./kit/format.ts";
import { renderPage } from "./kit/page.ts";
import { correctedSection } from "./sections/corrected.ts";
import { aspectsSection, comparisonsSection, emotionsSection } from "./sections/groups.ts";
import { findingsSection, sharesSection } from "./sections/overview.ts";
import { placesSection } from "./sections/places.ts";
import { examplesSection, methodsSection, rowsSection } from "./sections/record.ts";
import { trendSection } from "./sections/trend.ts";
import { wordsSection } from "./sections/words.ts";
import { viewOf } from "./view.ts";

const RESULTS = [
  correctedSection,
  sharesSection,
  trendSection,
  aspectsSection,
  comparisonsSection,
  wordsSection,
  emotionsSection,
  placesSection,
  examplesSection,
];

/**
 * The whole of report.html: one file that needs no network.
 *
 * @example
 * const html = await renderReport(JSON.parse(await readFile("out/summary.json", "utf8")));
 */
export async function renderReport(summary: Summary): Promise<string> {
  const view = viewOf(summary);
  const { run, rows, trend } = summary;
  const [first, ...others] = run.inputs;
  return renderPage({
    kind: "Sentiment report",
    title: `${first?.name ?? "Posts"}${others.length > 0 ? ` and ${plural(others.length, "other file")}` : ""}`,
    subtitle: [plural(rows.scored, "scored post"), trend && ` · ${formatDays(trend.first, trend.last)}`],
    sections: [
      findingsSection(view),
      ...(rows.scored > 0 ? RESULTS.map((section) => section(view)) : []),
      rowsSection(view),
      methodsSection(view),
    ],
  });
}
