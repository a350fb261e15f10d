import { capitalize, formatCount, formatPercent, plural } from "../../base/wording.ts";
import { formatRange } from "../estimate-words.ts";
import { headlines } from "../headlines.ts";
import { barChart } from "../kit/bars.ts";
import { GREY } from "../kit/colors.ts";
import { type Content, html } from "../kit/html.ts";
import { callout, type Section, tiles } from "../kit/page.ts";
import { UNCORRECTED, type View } from "../view.ts";

const MOST_BARS = 30;

export function findingsSection(view: View): Section {
  const body =
    view.rows.scored > 0
      ? [
          shareTiles(view),
          html`<ul class="findings">${headlines(view).map((line) => html`<li>${line}</li>`)}</ul>`,
          caveats(view),
        ]
      : callout(html`No row could be scored, so there are no findings. <a href="#rows">Rows</a> says why.`);
  return { id: "findings", title: "Findings", body };
}

function shareTiles({ palette, shares, estimate }: View): Content {
  return tiles(
    palette.flatMap(({ name, color }) =>
      shares
        .filter(({ label }) => label === name)
        .map(({ share, count }) => {
          const corrected = estimate?.overall.shares.find(({ label }) => label === name)?.corrected;
          const detail = corrected ? `${formatRange(corrected)}, corrected` : plural(count, "post");
          return { name: capitalize(name), color, value: formatPercent(corrected?.estimate ?? share), detail };
        }),
    ),
  );
}

function caveats({ estimate, rows, run }: View): Content {
  const { labelledBy } = run.model.card;
  const unscored =
    rows.unscored > 0 &&
    html` ${formatCount(rows.unscored)} of ${plural(rows.read, "row")} went unscored, and are in no share (<a href="#rows">why</a>).`;
  const teacher = labelledBy && ` The model learned from labels made by another model (${labelledBy}).`;
  if (estimate && !estimate.overall.note) {
    return callout(
      html`<strong>The overall shares are corrected</strong> with ${plural(estimate.sample.labelled, "labelled post")}, and come with 95% intervals. Other figures count the model's labels as they are.${teacher}${unscored}`,
    );
  }
  const remedy = estimate
    ? `The sample cannot correct them yet: ${estimate.overall.note}.`
    : "Labelling a random sample of a few hundred posts corrects them, and gives each an interval.";
  return callout(
    html`<strong>These shares are uncorrected.</strong> They count a model's labels, errors included, and may be off by several points or more. ${remedy}${teacher}${unscored}`,
  );
}

export function sharesSection({ shares, palette, rows, caveat }: View): Section {
  const isLong = shares.length > palette.length;
  const order = palette.map(({ name }) => name);
  const ordered = shares.toSorted((a, b) =>
    isLong ? b.count - a.count : order.indexOf(a.label) - order.indexOf(b.label),
  );
  const body = barChart({
    title: "Share of posts in each class",
    note: `Of ${plural(rows.scored, "scored post")}. ${isLong ? UNCORRECTED : caveat}`,
    measure: "share",
    bars: ordered.slice(0, MOST_BARS).map(({ label, share, count }) => ({
      name: label,
      value: share,
      text: `${formatPercent(share)} (${formatCount(count)})`,
      color: palette.find(({ name }) => name === label)?.color ?? GREY,
      tags: { label },
    })),
    data: { columns: ["label", "n", "share"], rows: ordered.map(({ label, count, share }) => [label, count, share]) },
  });
  return { id: "shares", title: "Shares", body };
}
