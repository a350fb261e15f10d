// From a scored file and its labelled sample to corrected shares.
import { existsSync } from "node:fs";
import { InputError } from "../base/errors.ts";
import { readModelFile } from "../base/model-file.ts";
import { CountTable, countRows } from "../findings/count-table.ts";
import type { Estimate } from "../findings/estimate-format.ts";
import { groupNamer } from "../findings/group-spellings.ts";
import { groupId } from "../findings/strings.ts";
import type { ReadOptions } from "../io/options.ts";
import { COLUMNS } from "../scored/columns.ts";
import type { TableInput } from "../scored/file.ts";
import { postKey } from "../scored/post-key.ts";
import { type Answers, readClasses, readThemes } from "./answers.ts";
import { findFrame } from "./frame.ts";
import { Groups, weighLabels } from "./groups.ts";
import { openKeys } from "./keys.ts";
import type { LabelFile } from "./label-file.ts";
import { type Link, linkSample } from "./link.ts";
import { measureModelError } from "./model-error.ts";
import { refuseUnlessRandom } from "./randomness.ts";
import { findSampledRows } from "./sampled-rows.ts";

/** A few short posts, such as "Thanks", may be among any model's training rows. */
const MOST_LEARNED = 0.05;

/** The `postKey` of each text that a model file says it learned from. */
function learnedKeys(model?: string): Set<number> {
  try {
    return new Set(model && existsSync(model) ? readModelFile<{ learned?: Uint32Array }>(model).learned : []);
  } catch {
    // A transformer's folder is no model file.
    return new Set();
  }
}

export async function estimateShares(
  scored: TableInput,
  labels: LabelFile,
  groupings: string[][],
  options: ReadOptions & { model?: string },
): Promise<Estimate> {
  const link = await linkSample(scored, labels, options);
  try {
    return await estimateLinked(labels, link, groupings, learnedKeys(options.model));
  } finally {
    link.file.close();
  }
}

async function estimateLinked(
  labels: LabelFile,
  link: Link,
  groupings: string[][],
  learned: Set<number>,
): Promise<Estimate> {
  const { classes, multiLabel } = link.file;
  const answers = readClasses(labels, link.file);
  const themes = link.themes.length > 0 ? readThemes(labels, link.themes) : undefined;
  if (answers.truths.size === 0 && !themes) {
    throw new InputError(`${labels.name} has no labels yet. Fill its label column with: ${classes.join(", ")}.`);
  }
  for (const row of link.unfound) for (const each of [answers, themes]) each?.truths.delete(row);

  const frame = await findFrame(labels, link);
  const [byClass, byTheme] = [new Groups(groupings, classes), new Groups(groupings, themes?.classes ?? [])];
  const keys = [...new Set(groupings.flat())];
  const keysOf = await openKeys(link.file, keys);
  const spellings = keys.map(() => new CountTable<string>(0));
  const themeAt = new Map(themes?.classes.map((name, at) => [name, at]));
  const { found, population, seemsLearned } = await findSampledRows(link, frame, (block) => {
    const [given, columns, named] = [block.labels(), keysOf(block), themes && block.list(COLUMNS.themes)];
    for (const [key, values] of columns.entries()) for (const at of block.scored) spellings[key].add(values[at], []);
    const ids = columns.map((values) => values.map(groupId));
    const values = groupings.map((by) => by.map((key) => ids[keys.indexOf(key)]));
    return (at, predictions, row) => {
      byClass.add(values, at, { labels: given[at], predictions }, row);
      if (named) byTheme.add(values, at, { labels: named[at].flatMap((name) => themeAt.get(name) ?? []) }, row);
    };
  });
  if (found.length === 0) throw new InputError(`None of the posts of ${labels.name} is scored in ${link.file.name}.`);

  const candidates = ({ truths }: Answers) =>
    found.filter(({ row }) => !link.unfound.has(row)).map((each) => ({ ...each, isKept: truths.has(each.row) }));
  const weigh = (each: Answers, usesModel: boolean, isExclusive: boolean) => {
    refuseUnlessRandom(labels.name, candidates(each), classes, population);
    return {
      drawn: weighLabels(found, each.truths),
      unsampled: frame.unsampled,
      usesModel: usesModel && frame.isKnown,
      isExclusive,
    };
  };
  const kept = candidates(answers).filter(({ isKept }) => isKept);
  const known = kept.filter(({ row }) => learned.has(postKey(row.text)));
  const isSuspect = frame.isKnown && frame.unsampled === 0 && learned.size === 0 && seemsLearned(kept);
  const seen = new Set(
    (known.length > MOST_LEARNED * kept.length ? known : isSuspect ? kept : []).map(({ row }) => row),
  );
  const weighing = weigh(answers, seen.size === 0, !multiLabel);
  const unseen = byClass.overall.labelled(weighing).filter(({ row }) => !seen.has(row));

  const namers = spellings.map((table) => groupNamer(countRows(table.snapshot())));
  const nameOf = (key: string, id: string) => namers[keys.indexOf(key)](id);
  const drawn = found.length + frame.deleted;
  return {
    ...(link.file.question !== undefined && { question: link.file.question }),
    classes,
    rows: {
      scored: link.scored - frame.outside,
      unscored: link.rows - link.scored,
      ...nonZero({ outside: frame.outside }),
    },
    sample: {
      rows: drawn,
      labelled: kept.length,
      blank: drawn - kept.length,
      strata: new Set(found.map(({ stratum }) => stratum)).size,
      ties: answers.ties,
      ...nonZero({
        deleted: frame.deleted,
        unfound: link.unfound.size,
        unscored: labels.rows.length - found.length,
        learned: seen.size,
      }),
      ...(answers.ignored.length > 0 && { ignoredColumns: answers.ignored }),
    },
    ...byClass.estimate(weighing, nameOf),
    model: measureModelError(unseen, classes, multiLabel),
    agreement: answers.agreement,
    ...(themes && {
      themes: {
        ...byTheme.estimate(weigh(themes, true, false), nameOf),
        agreement: themes.agreement,
        unknown: themes.ignored,
        unlabelled: link.themes.filter((name) => !themes.classes.includes(name)),
      },
    }),
  };
}

function nonZero<Counts extends Record<string, number>>(counts: Counts): Partial<Counts> {
  return Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0)) as Partial<Counts>;
}
