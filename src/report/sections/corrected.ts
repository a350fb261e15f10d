import { capitalize, formatCount, formatPercent } from "../../base/wording.ts";
import type { Estimate, GroupEstimate, Grouping } from "../../findings/estimate-format.ts";
import { periodOfGrouping } from "../../findings/periods.ts";
import { countryName } from "../../places/place.ts";
import { formatPeriod } from "../dates.ts";
import { describeAgreement, describeCoverage, describeModelError, formatInterval } from "../estimate-words.ts";
import { type Bar, barChart } from "../kit/bars.ts";
import { mix } from "../kit/colors.ts";
import type { FigureData } from "../kit/figure.ts";
import { heatMap } from "../kit/heat-map.ts";
import { type Content, html, type Tags } from "../kit/html.ts";
import { callout, columns, type Section, tabs } from "../kit/page.ts";
import { table } from "../kit/table.ts";
import { classesInTurn, described, type View } from "../view.ts";

const MOST_GROUPS = 60;
const MOST_GROUPINGS = 6;
const MOST_TABS = 3;

export function correctedSection(view: View): Section | undefined {
  const { estimate, palette } = view;
  if (!estimate) return undefined;
  const { overall, groupings } = estimate;
  const chart = overall.note
    ? callout(`There are no corrected shares: ${overall.note}.`)
    : barChart({
        title: "Corrected share of posts in each class",
        note: "The whiskers are 95% intervals.",
        measure: "estimate",
        bars: palette.flatMap(({ name }) => barOf(overall, name, name, {}, view)),
        data: estimateData([], [overall], view),
      });
  const groups = groupings
    .slice(0, MOST_GROUPINGS)
    .map((grouping, at) => groupingCharts(grouping, `corrected-${at}`, view));
  return {
    id: "corrected",
    title: "Corrected shares",
    body: [html`<p>${describeCoverage(estimate)}</p>`, chart, groups, modelError(estimate, view)],
  };
}

function barOf({ shares }: GroupEstimate, label: string, name: string, tags: Tags, view: View): Bar[] {
  const corrected = shares.find((share) => share.label === label)?.corrected;
  if (!corrected) return [];
  // Pale, so that the whisker shows against it.
  const color = mix(view.colorOf(label), "#ffffff", 0.35);
  return [
    { ...corrected, name, color, value: corrected.estimate, text: formatInterval(corrected), tags: { ...tags, label } },
  ];
}

function estimateData(by: string[], groups: GroupEstimate[], { palette }: View): FigureData {
  return {
    columns: [...by, "label", "n", "n_labelled", "raw_share", "estimate", "ci_low", "ci_high"],
    rows: groups.flatMap(({ keys, n, labelled, shares }) =>
      shares
        .filter(({ label }) => palette.some(({ name }) => name === label))
        .map(({ label, rawShare, corrected }) => [
          ...keys,
          label,
          n,
          labelled,
          rawShare,
          corrected?.estimate,
          corrected?.low,
          corrected?.high,
        ]),
    ),
  };
}

const subjectOf = (key: string) => periodOfGrouping(key) ?? (key === "tm_country" ? "country" : key);

function nameOf(key: string, value: string, view: View): [string, Tags] {
  const period = periodOfGrouping(key);
  if (period) return [capitalize(formatPeriod(period, value)), period === view.trend?.period ? { period: value } : {}];
  return key === "tm_country" ? [countryName(value), { country: value }] : [value, { column: key, group: value }];
}

function groupingCharts({ by, groups }: Grouping, id: string, view: View): Content {
  const subjects = by.map(subjectOf);
  const shown = (by.some(periodOfGrouping) ? groups : groups.toSorted((a, b) => b.n - a.n)).slice(0, MOST_GROUPS);
  const naming = ({ keys }: GroupEstimate): [string, Tags] => {
    const parts = by.map((key, at) => nameOf(key, keys[at], view));
    return [parts.map(([name]) => name).join(" · "), Object.assign({}, ...parts.map(([, tags]) => tags))];
  };
  const chartOf = (label: string) =>
    barChart({
      title: `Corrected share of posts that were ${described(label)}, by ${subjects.join(" and ")}`,
      note: "With 95% intervals. Groups with too few labels for an interval are left out.",
      measure: "estimate",
      bars: shown.flatMap((group) => barOf(group, label, ...naming(group), view)),
      data: estimateData(subjects, shown, view),
    });
  return tabs(
    id,
    classesInTurn(view, MOST_TABS).map((label) => ({ name: capitalize(label), body: chartOf(label) })),
  );
}

function modelError(estimate: Estimate, { palette }: View): Content {
  const { classes, model, agreement } = estimate;
  const percent = (share?: number) => (share === undefined ? "–" : formatPercent(share, 0));
  const scores = table({
    columns: ["Class", "Right when given (precision)", "Found (recall)"],
    rows: model.classes
      .filter(({ label }) => palette.some(({ name }) => name === label))
      .map(({ label, precision, recall }) => [label, percent(precision), percent(recall)]),
  });
  const confusion =
    classes.length === palette.length &&
    model.confusion &&
    heatMap({
      title: "Labels against the model's answers",
      half: true,
      rows: { label: "Label", names: classes },
      columns: { label: "Model", names: classes },
      values: model.confusion,
      shadeByRow: true,
    });
  const pairs =
    agreement &&
    agreement.pairs.length > 1 &&
    table({
      columns: ["Coders", "Rows in common", "Cohen's kappa"],
      rows: agreement.pairs
        .slice(0, MOST_GROUPS)
        .map(({ coders, rows, kappa }) => [coders.join(" and "), formatCount(rows), kappa?.toFixed(2) ?? "–"]),
    });
  return html`<h3>How well the model does here</h3><p>${describeModelError(estimate)} ${describeAgreement(estimate)}</p>${columns(confusion, scores)}${pairs}`;
}
