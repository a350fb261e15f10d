// Reads a sample back after people have labelled it, in whatever way their spreadsheet saved it.
import { stat } from "node:fs/promises";
import { InputError } from "../base/errors.ts";
import { polarityOf } from "../base/polarity.ts";
import type { Agreement } from "../findings/estimate-format.ts";
import { refuseToReplaceInput } from "../io/output/target.ts";
import { isMissing } from "../io/rows.ts";
import { openTable } from "../io/table.ts";
import { consensus, measureAgreement } from "./agreement.ts";
import { decimalOf, type ScoredFile } from "./scored-file.ts";

export const SAMPLE_COLUMNS = ["tm_row", "tm_stratum", "tm_weight", "tm_sample"];

const CODER_COLUMN = /^label(_.+)?$/i;
/** What a coder writes when none of a multi-label model's classes applies. */
const NO_CLASS = "none";

export interface SampledRow {
  number: number;
  stratum: string;
  weight: number;
  /** The coders' classes, as positions. Absent when all left it blank. */
  labels?: number[];
}

export interface LabelFile {
  fingerprint: string;
  rows: SampledRow[];
  /** Rows on which the coders were evenly split. */
  ties: number;
  agreement?: Agreement;
}

type Scheme = Pick<ScoredFile, "classes" | "multiLabel">;

const isBlank = (cell: string) => !cell.trim() || isMissing(cell.trim());

async function openLabels(path: string) {
  const table = await openTable(path);
  const columns = await table.allColumns();
  return { table, columns, coders: columns.filter((column) => CODER_COLUMN.test(column.trim())) };
}

export async function readLabels(path: string, scheme: Scheme): Promise<LabelFile> {
  const { table, columns, coders } = await openLabels(path);
  const absent = [...SAMPLE_COLUMNS.filter((name) => !columns.includes(name)), ...(coders.length > 0 ? [] : ["label"])];
  if (absent.length > 0) {
    throw new InputError(
      `${path} has no column ${absent.join(", ")}. Labels must go in the file that "tonemill sample" wrote, with its columns kept.`,
    );
  }
  const rows = new Map<number, SampledRow>();
  const answers: (string | undefined)[][] = [];
  let [fingerprint, ties] = ["", 0];
  for await (const batch of table.batches()) {
    const cells = [...SAMPLE_COLUMNS, ...coders].map((column) => batch.cells(column));
    for (let at = 0; at < batch.length; at++) {
      const fail = (message: string) => new InputError(`${path}, line ${batch.line(at)}: ${message}`);
      const problem = batch.problems.get(at);
      if (problem) throw fail(problem.message);
      const [numberCell, stratum, weightCell, drawnFrom, ...given] = cells.map((column) => column[at].trim());
      if (!numberCell && given.every(isBlank)) continue;
      const [number, weight] = [Number(numberCell), decimalOf(weightCell)];
      if (!Number.isInteger(number) || number < 1 || !(weight > 0 && Number.isFinite(weight))) {
        throw fail('tm_row or tm_weight is not as "tonemill sample" wrote it. Only the label columns may be changed.');
      }
      if (rows.has(number)) {
        throw fail(`row ${number} is listed twice. Give each further coder a column of their own, such as label_b.`);
      }
      fingerprint ||= drawnFrom;
      if (drawnFrom !== fingerprint)
        throw fail("tm_sample differs from the lines above, so this row is from another sample.");
      answers.push(given.map((cell, coder) => readAnswer(cell, scheme, (why) => fail(`${coders[coder]} ${why}`))));
      const { answer, isTie } = consensus(answers[answers.length - 1]);
      ties += Number(isTie);
      rows.set(number, { number, stratum, weight, labels: answer === undefined ? undefined : JSON.parse(answer) });
    }
  }
  return { fingerprint, rows: [...rows.values()], ties, agreement: measureAgreement(coders, answers) };
}

/** The positions of a cell's classes, as JSON so that equal answers compare equal. */
function readAnswer(cell: string, { classes, multiLabel }: Scheme, fail: (why: string) => Error): string | undefined {
  if (!classes.includes(cell) && isBlank(cell)) return undefined;
  const names = multiLabel ? cell.split(/[,;|[\]"']/).map((name) => name.trim()) : [cell];
  const labels = names.filter(Boolean).flatMap((name) => {
    const label = findClass(name, classes);
    if (label >= 0) return [label];
    if (multiLabel && name.toLowerCase() === NO_CLASS) return [];
    const choices = [...classes, ...(multiLabel ? [NO_CLASS] : [])].join(", ");
    throw fail(
      `is "${name.slice(0, 40)}", which is not a class of the model. Use one of: ${choices}; or leave it blank.`,
    );
  });
  return JSON.stringify([...new Set(labels)].sort((a, b) => a - b));
}

function findClass(name: string, classes: string[]): number {
  const polarity = polarityOf(name);
  const matches = [
    (label: string) => label === name,
    (label: string) => label.toLowerCase() === name.toLowerCase(),
    (label: string) => polarity !== undefined && polarityOf(label) === polarity,
    (label: string) => Number(label) === Number(name),
  ];
  return matches.map((isMatch) => classes.findIndex(isMatch)).find((at) => at >= 0) ?? -1;
}

/** Labels cost hours to make. Only a sample with none in it, or a file that is no table of labels, may be replaced. */
export async function refuseToReplaceLabels(
  path: string,
  scored: string,
  isOwnOutput?: (columns: string[]) => boolean,
): Promise<void> {
  if (path === "-" || !(await stat(path).catch(() => undefined))?.size) return;
  await refuseToReplaceInput(path, [scored]);
  const refusal = (why: string) =>
    new InputError(`${path} ${why}, so it was left as it is. Choose another name with -o.`);
  const { table, columns, coders } = await openLabels(path).catch(() => {
    throw refusal("exists and could not be checked for labels");
  });
  if (isOwnOutput?.(columns)) return;
  // In a sample, a coder may have put labels in a column of any name.
  const isSample = columns.includes(SAMPLE_COLUMNS[0]);
  const suspects = isSample
    ? columns.filter((column) => ![...SAMPLE_COLUMNS, "text"].includes(column))
    : [...coders, ...(table.roles.label ?? [])];
  for await (const batch of table.batches()) {
    const holdsLabels = batch.problems.size > 0 || suspects.some((column) => !batch.cells(column).every(isBlank));
    if (holdsLabels) throw refusal("holds labels");
  }
}
