import { InputError } from "../base/errors.ts";
import type { Estimate, GroupEstimate, Grouping } from "../findings/estimate-format.ts";
import { groupingOfPeriod, PERIODS } from "../findings/periods.ts";
import type { Summary } from "../findings/summary-format.ts";
import type { ReadOptions } from "../io/options.ts";
import { writeTable } from "../io/output/write.ts";
import { inputName } from "../io/table.ts";
import { sum } from "../math/sum.ts";
import { Fingerprint } from "./fingerprint.ts";
import { Groups, GroupTotals, weighSample } from "./groups.ts";
import { readLabels, refuseToReplaceLabels } from "./label-file.ts";
import { measureModelError } from "./model-error.ts";
import { ScoredFile } from "./scored-file.ts";

const COLUMNS = ["label", "n", "n_labelled", "raw_share", "estimate", "ci_low", "ci_high", "note"];

export interface EstimateOptions extends ReadOptions {
  /** The file that `sample` wrote, with labels filled in. */
  labels: string;
  /** Columns or periods, such as `tm_country` or `week`. Each combination of their values is a group. */
  by?: string[];
  /** A file for the table of one row per group and class. */
  output?: string;
}

/**
 * Corrects a scored file's shares for the model's errors, as measured on a labelled sample, with 95% intervals.
 *
 * @example
 * const { overall } = await estimate("out/scored.csv", { labels: "labelled.csv" });
 * overall.shares[0]; // { label: "negative", rawShare: 0.34, corrected: { estimate: 0.3, low: 0.26, high: 0.34 } }
 */
export async function estimate(scored: string, options: EstimateOptions): Promise<Estimate> {
  const { labels, by = [], output } = options;
  if (output) await refuseToReplaceLabels(output, scored, (columns) => columns.includes("n_labelled"));
  const result = await estimateGroupings(scored, by.length > 0 ? [by] : [], options);
  if (output) await writeEstimate(output, result.groupings[0] ?? { by, groups: [result.overall] }, [scored, labels]);
  return result;
}

/** One row for each group and class. */
export async function writeEstimate(path: string, { by, groups }: Grouping, inputs: string[]): Promise<void> {
  // A key may share a name with a column of the result.
  const keys = by.map((key) => (COLUMNS.includes(key) ? `by_${key}` : key));
  await writeTable(path, [...keys, ...COLUMNS], groups.flatMap(tableRows), { inputs });
}

function tableRows({ keys, n, labelled, shares, note }: GroupEstimate): unknown[][] {
  const rounded = (share?: number) => (share === undefined ? null : Number(share.toFixed(6)));
  return shares.map(({ label, rawShare, corrected }) => [
    ...keys,
    label,
    n,
    labelled,
    ...[rawShare, corrected?.estimate, corrected?.low, corrected?.high].map(rounded),
    note ?? "",
  ]);
}

/** Corrected shares for what a report shows: overall, and for the periods, countries and groups with enough labels. */
export async function estimateForReport(
  scored: string,
  summary: Summary,
  options: ReadOptions & { labels: string },
): Promise<Estimate> {
  const { trend, places, comparisons } = summary;
  const periods = trend ? PERIODS.slice(PERIODS.indexOf(trend.period)) : [];
  const columns = [
    ...(places?.located ? ["tm_country"] : []),
    ...comparisons.filter(({ oneIn }) => oneIn === 1).map(({ column }) => column),
  ];
  const overTime = periods.map((period) => [groupingOfPeriod(period)]);
  const overTimeByCountry = periods
    .filter((period) => places?.located && (period === "week" || period === "month"))
    .map((period) => ["tm_country", groupingOfPeriod(period)]);
  const others = [...new Set(columns)].map((column) => [column]);
  const asked = [...overTime, ...overTimeByCountry, ...others];
  const result = await estimateGroupings(scored, asked, { ...options, timeZone: trend?.zone });

  const mayShow = ({ keys, n, note }: GroupEstimate) =>
    keys.every((name) => name && !name.startsWith("@")) && n >= summary.minGroup && !note;
  const shown = (by: string[]) => ({ by, groups: result.groupings[asked.indexOf(by)].groups.filter(mayShow) });
  const holdsMostLabels = ({ groups }: Grouping) =>
    sum(groups.map(({ labelled }) => labelled)) > result.sample.labelled / 2;
  const spansPeriods = ({ groups }: Grouping) => new Set(groups.map(({ keys }) => keys.at(-1))).size > 1;
  const finest = (choices: string[][]) => choices.map(shown).filter(holdsMostLabels).slice(0, 1).filter(spansPeriods);
  const groupings = [...finest(overTime), ...others.map(shown), ...finest(overTimeByCountry)];
  return { ...result, groupings: groupings.filter(({ groups }) => groups.length > 0) };
}

async function estimateGroupings(
  scored: string,
  groupings: string[][],
  options: ReadOptions & { labels: string },
): Promise<Estimate> {
  const file = await ScoredFile.open(scored, options);
  const { classes, multiLabel } = file;
  const labels = await readLabels(options.labels, file);
  if (labels.rows.every((row) => !row.labels)) {
    throw new InputError(`${options.labels} has no labels yet. Fill its label column with: ${classes.join(", ")}.`);
  }

  const drawn = weighSample(labels.rows);
  const unseen = new Set(drawn.keys());
  const overall = new GroupTotals(classes);
  const keys = [...new Set(groupings.flat())];
  const groups = groupings.map((by) => new Groups(by, classes));
  const print = new Fingerprint();
  let rows = 0;
  for await (const block of file.blocks(keys)) {
    print.add(block);
    rows += block.length;
    const [given, predict] = [block.labels(), block.predictor()];
    const values = groupings.map((by) => by.map((key) => block.keys[keys.indexOf(key)]));
    for (const at of block.scored) {
      const row = { labels: given[at], predictions: predict(at) };
      const sampled = drawn.get(block.firstNumber + at);
      if (sampled) unseen.delete(block.firstNumber + at);
      overall.add(row, sampled);
      for (let each = 0; each < groups.length; each++) groups[each].of(values[each], at).add(row, sampled);
    }
  }
  const fingerprint = print.finish();
  if (fingerprint !== labels.fingerprint) {
    throw new InputError(
      `${options.labels} was drawn from another file than ${inputName(scored)}: its tm_sample is ${labels.fingerprint}, not ${fingerprint}. Use the scored file that it was drawn from, with the same rows in the same order, the same model and the same text column.`,
    );
  }
  for (const number of unseen) {
    throw new InputError(
      `${options.labels}: tm_row ${number} is no scored row of ${inputName(scored)}. Only the label columns may be changed.`,
    );
  }

  const labelled = overall.labelled.length;
  const strata = new Set(labels.rows.map(({ stratum }) => stratum)).size;
  return {
    classes,
    rows: { scored: overall.n, unscored: rows - overall.n },
    sample: { rows: drawn.size, labelled, blank: drawn.size - labelled, strata, ties: labels.ties },
    overall: overall.estimate(),
    groupings: groups.map((grouping) => ({ by: grouping.by, groups: grouping.estimate() })),
    model: measureModelError(overall.labelled, classes, multiLabel),
    agreement: labels.agreement,
  };
}
