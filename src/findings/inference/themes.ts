// What the posts are about, what is complained of, and where and when each theme comes up.
import { polarityOf } from "../../base/polarity.ts";
import { COLUMNS } from "../../scored/columns.ts";
import type { RankedData } from "../finding-format.ts";
import { periodOfGrouping } from "../periods.ts";
import { byComplaints } from "../ranking.ts";
import type { Group, Theme, Themes } from "../summary-format.ts";
import { type Evidence, testedClasses } from "./evidence.ts";
import { ALPHA, adjustedP, importanceOf, LEAST_GAP, minus, pool, rate, shareOf, zOf } from "./proportions.ts";
import { RANK } from "./rank.ts";
import { findMovements, spanOf } from "./series.ts";

const NAMED = 5;
const LEAST_COMPLAINTS = 3;
const LEAST_THEME_GAP = 0.02;
const LEAST_LIFT = 1.5;
const MOST_PER_COLUMN = 2;
/** Where a theme comes up matters less than how people feel. */
const WEIGHT = 0.7;

const byImportance = (a: RankedData, b: RankedData) => b.importance - a.importance;

export function complaints(
  of: "themes" | "aspects",
  groups: readonly (Group & Pick<Theme, "complaints">)[],
  label: string,
): RankedData[] {
  const items = byComplaints(groups, label)
    .map(({ name, n, counts, complaints }) => ({ name, ...shareOf({ n, count: counts[label] }), phrases: complaints }))
    .filter(({ count }) => count >= LEAST_COMPLAINTS)
    .slice(0, NAMED)
    .sort((a, b) => b.count - a.count);
  return items.length > 0
    ? [{ kind: "complaints", of, items, importance: of === "themes" ? RANK.complaints : RANK.aspects }]
    : [];
}

export function themeFindings(evidence: Evidence): RankedData[] {
  const { themes, rows } = evidence.results;
  if (!themes?.shown[0]?.n) return [];
  const [{ label }] = testedClasses(evidence);
  const large = themes.shown.filter((theme): theme is typeof theme & Group => theme.counts !== undefined);
  const leading = polarityOf(label) === -1 ? complaints("themes", large, label) : [];
  const items = themes.shown
    .filter(({ n }) => n > 0)
    .slice(0, NAMED)
    .map(({ name, n }) => ({ name, ...shareOf({ n: rows.scored, count: n }) }));
  return [
    ...leading,
    { kind: "themes", items, importance: leading.length > 0 ? RANK.themes : RANK.complaints },
    ...(polarityOf(label) === -1 ? costliest(evidence) : []),
    ...themeChanges(evidence),
    ...themesOfGroups(themes, evidence),
  ];
}

/** The theme without whose posts the negative share would be lowest. */
function costliest(evidence: Evidence): RankedData[] {
  const { themePosts, results, minGroup } = evidence;
  const [{ label, of }] = testedClasses(evidence);
  const all = { n: results.rows.scored, count: results.shares.find((share) => share.label === label)?.count ?? 0 };
  const [worst] = themePosts
    .map((row) => ({ theme: row.key, group: shareOf(of(row)), others: shareOf(minus(all, of(row))) }))
    .map((each) => ({ ...each, p: adjustedP(zOf(each.group, each.others), themePosts.length) }))
    .filter(
      ({ group, others, p }) =>
        Math.min(group.n, others.n) >= minGroup && group.share - others.share >= LEAST_GAP && p < ALPHA,
    )
    .sort((a, b) => a.others.share - b.others.share);
  if (!worst) return [];
  return [
    {
      kind: "theme_cost",
      ...worst,
      label,
      overall: rate(all),
      importance: WEIGHT * importanceOf(worst.group, worst.others, all.n),
    },
  ];
}

/** The theme that grew most, and the one that shrank most. */
function themeChanges({ series, facets, minGroup }: Evidence): RankedData[] {
  if (!series) return [];
  const { period } = series;
  const themes = facets(period).find(({ by }) => by === COLUMNS.themes)?.groups ?? [];
  const changes = themes.flatMap(({ name: theme, rows }) => {
    const posts = new Map(rows.map(({ key, n }) => [key, n]));
    const points = series.rows.map(({ key, n }) => ({ key, n, count: posts.get(key) ?? 0 }));
    const moves = findMovements(points, ALPHA / themes.length, LEAST_THEME_GAP).map((movement) => {
      const [before, after] = [movement.before, movement.after].map((range) => spanOf(points, range, period));
      const importance = WEIGHT * importanceOf(before, after, pool(points).n);
      return { kind: "theme_change" as const, theme, period, before, after, p: movement.p * themes.length, importance };
    });
    // A theme that came and went is not growing, so its latest move speaks for it.
    return moves.filter(({ before, after }) => Math.min(before.n, after.n) >= minGroup).slice(-1);
  });
  changes.sort(byImportance);
  return [1, -1].flatMap((sign) => changes.find(({ before, after }) => sign * (after.share - before.share) > 0) ?? []);
}

function themesOfGroups({ crossTabs, shown }: Themes, { results, minGroup }: Evidence): RankedData[] {
  const tabs = crossTabs.filter(({ by }) => !periodOfGrouping(by));
  return tabs.flatMap(({ by, groups }) => {
    const isPlaced = by === COLUMNS.country;
    const total = isPlaced ? groups.reduce((sum, { n }) => sum + n, 0) : results.rows.scored;
    const found = shown.flatMap(({ name: theme, n: themed }) => {
      const parts = groups.map(({ name, n, cells }) => ({
        name,
        n,
        count: cells.find((cell) => cell.name === theme)?.n ?? 0,
      }));
      const all = { n: total, count: isPlaced ? pool(parts).count : themed };
      return parts.flatMap(({ name, ...part }) => {
        const [group, others] = [shareOf(part), shareOf(minus(all, part))];
        const p = adjustedP(zOf(group, others), tabs.length * groups.length * shown.length);
        const standsOut =
          group.share >= LEAST_LIFT * others.share && group.share - others.share >= LEAST_GAP && p < ALPHA;
        if (!standsOut || Math.min(group.count, others.n) < minGroup) return [];
        return [
          {
            kind: "theme_group" as const,
            theme,
            by,
            name,
            group,
            others,
            p,
            importance: WEIGHT * importanceOf(group, others, results.rows.scored),
          },
        ];
      });
    });
    return found.sort(byImportance).slice(0, MOST_PER_COLUMN);
  });
}
