import { plural } from "../base/wording.ts";
import type { Summary } from "../findings/summary-format.ts";
import { formatDays } from "./dates.ts";
import { html } from "./kit/html.ts";
import { callout, renderPage, type Section } from "./kit/page.ts";
import { correctedSection } from "./sections/corrected.ts";
import { aspectsSection, comparisonsSection, emotionsSection } from "./sections/groups.ts";
import { findingsSection, sharesSection } from "./sections/overview.ts";
import { placesSection } from "./sections/places.ts";
import { examplesSection, methodsSection, rowsSection } from "./sections/record.ts";
import { trendSection } from "./sections/trend.ts";
import { wordsSection } from "./sections/words.ts";
import { viewOf } from "./view.ts";

const MOST_BYTES = 4_800_000;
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
  const results = rows.scored > 0 ? RESULTS.flatMap((section) => section(view) ?? []) : [];
  return renderPage({
    kind: "Sentiment report",
    title: `${first?.name ?? "Posts"}${others.length > 0 ? ` and ${plural(others.length, "other file")}` : ""}`,
    subtitle: [plural(rows.scored, "scored post"), trend && ` · ${formatDays(trend.first, trend.last)}`],
    sections: withinSize([findingsSection(view), ...results, rowsSection(view), methodsSection(view)]),
  });
}

/** Every list is capped, but long names in all of them at once could still make the file too large to mail. */
function withinSize(sections: Section[]): Section[] {
  const sized = sections.map((section) => ({ section, bytes: Buffer.byteLength(html`${section.body}`.markup) }));
  let room = MOST_BYTES;
  for (const entry of sized.toSorted((a, b) => a.bytes - b.bytes)) {
    room -= entry.bytes;
    if (room < 0)
      entry.section = {
        ...entry.section,
        body: callout("This part is too large to show here. summary.json has its numbers."),
      };
  }
  return sized.map(({ section }) => section);
}
