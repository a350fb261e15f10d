import { formatCount, formatPercent, plural } from "../../base/wording.ts";
import { described } from "../../findings/names.ts";
import type { Group, Theme, Themes } from "../../findings/summary-format.ts";
import { stackedChart } from "../kit/bars.ts";
import { type Content, html, tagAttributes } from "../kit/html.ts";
import { quotes, type Section, tabs } from "../kit/page.ts";
import type { View } from "../view.ts";
import { crossTabCharts } from "./cross-tabs.ts";

const MOST_BARS = 30;
const MOST_KEYWORDS = 6;

export function themesSection(view: View): Section | undefined {
  const { themes, rows, palette, focus, caveat, minGroup } = view;
  if (!themes) return undefined;
  const section = { id: "themes", title: "Themes" };
  if (themes.shown.length === 0) return { ...section, body: html`<p>No theme was found in these posts.</p>` };
  const large = themes.shown.filter((theme): theme is Theme & Group => theme.counts !== undefined);
  const small =
    large.length < themes.shown.length
      ? `Themes with fewer than ${plural(minGroup, "post")} are only listed below. `
      : "";
  const chart = (name: string, title: string, ordered: Group[]) => ({
    name,
    body: stackedChart({
      title,
      note: `Each theme is judged by its own sentences. The number of posts is on the right. ${small}${caveat}`,
      subject: "theme",
      classes: palette,
      rows: ordered.map((theme) => ({ ...theme, tags: { theme: theme.name, label: undefined } })),
      most: MOST_BARS,
    }),
  });
  const lean = ({ n, counts }: Group) => counts[focus] / n;
  const origin = themes.source === "found" ? "were found in the posts" : "come from a codebook";
  const body = [
    html`<p>These ${plural(themes.shown.length, "theme")} ${origin}. A post can have several, and ${formatPercent(themes.unthemed / rows.scored, 0)} have none.</p>`,
    large.length > 0 &&
      tabs(view.idOf("themes"), [
        chart(
          `Most ${described(focus)}`,
          `Themes, the most ${described(focus)} first`,
          large.toSorted((a, b) => lean(b) - lean(a)),
        ),
        chart("Largest", "Themes, the largest first", large),
      ]),
    crossTabCharts(
      "theme",
      large.map(({ name }) => name),
      themes.crossTabs,
      view,
    ),
    descriptions(themes),
  ];
  return { ...section, body };
}

function descriptions({ shown }: Themes): Content {
  const entries = shown.map(({ name, n, share, description, keywords, complaints, examples }) => {
    const words = keywords.slice(0, MOST_KEYWORDS).join(", ");
    return html`<div><dt><span${tagAttributes({ theme: name })}>${name}</span> <span class="note">${formatCount(n)}, ${formatPercent(share, 0)} of posts</span></dt><dd>${description || words}${
      Boolean(complaints?.length) && html`<br>Complaints: ${complaints?.join(", ")}`
    }${quotes(examples)}</dd></div>`;
  });
  return html`<h3>What each theme holds</h3><dl class="themes">${entries}</dl>`;
}
