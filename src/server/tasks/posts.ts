// Finds the scored rows behind a mark of the report.
import { type Period, periodNamer } from "../../findings/periods.ts";
import { pluralBlind } from "../../findings/plurals.ts";
import type { Summary } from "../../findings/summary-format.ts";
import { groupKey, NO_EMOTION } from "../../findings/tally.ts";
import { termsOf } from "../../findings/term-counts.ts";
import type { Rows } from "../../io/rows.ts";
import { withTables } from "../../io/table.ts";
import type { Aspect } from "../../models/contract.ts";
import type { Scorer } from "../../scoring/scorer.ts";
import { filesOf, type Study } from "../../studies/study.ts";
import { keywordMatcher } from "../../text/keywords.ts";
import type { FoundPosts, PostQuery } from "../shapes.ts";
import { decidingWords } from "./deciding-words.ts";
import { asWritten, readingOf, readSummary } from "./stored.ts";

const PAGE_SIZE = 25;

type Test = (row: number) => boolean;

function listsIn<Item>(rows: Rows, column: string): Item[][] {
  return rows.values(column).map((list) => (Array.isArray(list) ? list : []));
}

function labelsIn(rows: Rows): string[][] {
  const lists = listsIn<string>(rows, "tm_labels");
  return rows.cells("tm_label").map((label, row) => (label ? [label] : lists[row]));
}

/** Cheap tests come first. */
function testsFor(study: Study, rows: Rows, query: PostQuery, trend: Summary["trend"]): Test[] {
  const { label, period, day, region, term, emotion, aspect, column, group, search } = query;
  // The only regions that the report draws are the states of the US.
  const country = query.country ?? (region && "US");
  const test =
    <Value>(values: ArrayLike<Value>, holds: (value: Value) => boolean): Test =>
    (row) =>
      holds(values[row]);
  const equals = (name: string, wanted?: string) =>
    test(rows.cells(name), (cell) => groupKey(asWritten(study, cell)) === wanted);
  const inPeriod = (kind: Period, name: string) => {
    const nameOf = periodNamer(kind, trend?.zone ?? "UTC");
    return test(rows.times(), (time) => nameOf(time) === name);
  };
  // On an aspect's bar, the label is that of the aspect and not of the post.
  const isAspect = (found: Aspect) =>
    pluralBlind(groupKey(found.term).toLowerCase()) === pluralBlind(aspect ?? "") && (!label || found.label === label);
  return [
    equals("tm_status", "ok"),
    label && !aspect && test(labelsIn(rows), (labels) => labels.includes(label)),
    country && equals("tm_country", country),
    region && equals("tm_region", region),
    column && equals(column, group ?? ""),
    period && inPeriod(trend?.period ?? "day", period),
    day && inPeriod("day", day),
    emotion &&
      test(listsIn<string>(rows, "tm_emotions"), (found) => (found.length ? found : [NO_EMOTION]).includes(emotion)),
    aspect && test(listsIn<Aspect>(rows, "tm_aspects"), (found) => found.some(isAspect)),
    search && test(rows.texts(), keywordMatcher([search])),
    term && test(rows.texts(), (text) => termsOf(text).has(term)),
  ].filter((entry) => typeof entry === "function");
}

async function matchingPosts(study: Study, query: PostQuery) {
  const { trend } = await readSummary(study);
  return withTables(filesOf(study).scored, readingOf(study), async ([table]) => {
    await table.settleDates();
    const found = [];
    let before = 0;
    for await (const rows of table.batches()) {
      const first = Math.max(0, (query.after ?? 0) - before);
      const tests = first < rows.length ? testsFor(study, rows, query, trend) : [];
      const matches = [];
      for (let row = first; row < rows.length && found.length + matches.length <= PAGE_SIZE; row++) {
        if (tests.every((holds) => holds(row))) matches.push(row);
      }
      if (matches.length) {
        const [texts, labels, times] = [rows.texts(), labelsIn(rows), rows.times()];
        for (const row of matches) {
          const time = new Date(times[row]).toJSON() ?? undefined;
          found.push({
            row: before + row + 1,
            text: asWritten(study, texts[row]),
            label: labels[row].join(", "),
            time,
          });
        }
      }
      if (found.length > PAGE_SIZE) break;
      before += rows.length;
    }
    return found;
  });
}

export async function findPosts(
  study: Study,
  query: PostQuery,
  openScorer: () => Promise<Scorer>,
): Promise<FoundPosts> {
  const found = await matchingPosts(study, query);
  const posts = [];
  for (const post of found.slice(0, PAGE_SIZE)) {
    posts.push({ ...post, words: await decidingWords(post.text, study.model.model, openScorer) });
  }
  return { posts, next: found.length > PAGE_SIZE ? posts.at(-1)?.row : undefined };
}
