// What the coders wrote: the classes of each post, and its themes.
import { InputError } from "../base/errors.ts";
import { polarityOf } from "../base/polarity.ts";
import { listed } from "../base/wording.ts";
import type { Agreement } from "../findings/estimate-format.ts";
import { cellText } from "../io/formats/json/text.ts";
import { PREFIX } from "../scored/columns.ts";
import { type ScoredFile, unescaped } from "../scored/file.ts";
import { consensus, measureAgreement } from "./agreement.ts";
import { faultAt, isBlank, type LabelFile, type SampledRow } from "./label-file.ts";
import { hashOfThemes } from "./sample-record.ts";

/** What a coder writes when no class or theme applies. */
const NOTHING = "none";

export interface Answers {
  classes: string[];
  /** The coders' classes, as positions. A row that all left blank has no entry. */
  truths: Map<SampledRow, number[]>;
  /** Rows on which the coders were evenly split. */
  ties: number;
  agreement?: Agreement;
  /** Columns or names that look like answers, and were not counted. */
  ignored: string[];
}

type Scheme = Pick<ScoredFile, "classes" | "multiLabel">;

const cellOf = (row: SampledRow, column: string) => unescaped(cellText(row.cells[column])).trim();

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

/** A cell's classes as positions, and the names in it that are none. Gives nothing for a blank cell. */
function parse(cell: string, { classes, multiLabel }: Scheme): { labels: number[]; unknown: string[] } | undefined {
  if (!classes.includes(cell) && isBlank(cell)) return undefined;
  // A name may hold a comma or a quote itself.
  const split = (text: string, [mark, ...finer]: RegExp[]): string[] =>
    !mark || findClass(text, classes) >= 0
      ? [text]
      : text.split(mark).flatMap((part) => (part.trim() ? split(part.trim(), finer) : []));
  const names = multiLabel ? split(cell, [/[;|\n[\]"]/, /,/, /^'|'$/]) : [cell];
  const labels = names.map((name) => findClass(name, classes));
  return {
    labels: [...new Set(labels)].filter((at) => at >= 0).sort((a, b) => a - b),
    unknown: names.filter((name, at) => labels[at] < 0 && !(multiLabel && name.toLowerCase() === NOTHING)),
  };
}

function readAnswers(file: LabelFile, coders: string[], scheme: Scheme, unknownNames?: Set<string>) {
  const choices = [...scheme.classes, ...(scheme.multiLabel ? [NOTHING] : [])].join(", ");
  const truths = new Map<SampledRow, number[]>();
  let ties = 0;
  const answers = file.rows.map((row) => {
    const given = coders.map((coder) => {
      const { labels, unknown = [] } = parse(cellOf(row, coder), scheme) ?? {};
      for (const name of unknown) {
        if (unknownNames?.add(name)) continue;
        const fault = `${coder} is "${name.slice(0, 40)}", which is no class here. Use one of: ${choices}; or leave it blank.`;
        throw faultAt(file, row.line, fault);
      }
      // As JSON, equal answers compare equal.
      return labels && JSON.stringify(labels);
    });
    const { answer, isTie } = consensus(given);
    ties += Number(isTie);
    if (answer !== undefined) truths.set(row, JSON.parse(answer));
    return given;
  });
  return { classes: scheme.classes, truths, ties, agreement: measureAgreement(coders, answers) };
}

/** A coder's column is `label`, or has that word in its name and classes in its cells, as `Label Anna` may. */
export function readClasses(file: LabelFile, scheme: Scheme): Answers {
  const holdsClasses = (column: string) => {
    const answers = file.rows.flatMap((row) => parse(cellOf(row, column), scheme) ?? []);
    return answers.filter(({ unknown }) => unknown.length === 0).length > answers.length / 2;
  };
  const own = file.columns.filter((column) => !column.startsWith(PREFIX) && !/^\s*(text\s*$|theme)/i.test(column));
  const filled = own.filter((column) => /^label$/i.test(column.trim()) || holdsClasses(column));
  const coders = filled.filter((column) => /label/i.test(column));
  const ignored = filled.filter((column) => !coders.includes(column));
  const answers = readAnswers(file, coders, scheme);
  if (answers.truths.size === 0 && ignored.length > 0) {
    throw new InputError(
      `${file.name} has no labels in a column named label. If ${listed(ignored)} has them, rename it.`,
    );
  }
  return { ...answers, ignored };
}

export function themeColumns({ columns, rows }: LabelFile): string[] {
  return columns.filter((column) => /^\s*theme/i.test(column) && rows.some((row) => !isBlank(cellOf(row, column))));
}

/** `names` are the scored file's themes. */
export function readThemes(file: LabelFile, names: string[]): Answers {
  const coders = themeColumns(file);
  if (hashOfThemes(names) === file.record.themes) {
    return { ...readAnswers(file, coders, { classes: names, multiLabel: true }), ignored: [] };
  }
  // The themes have changed since. Coders cannot have chosen one that they never saw, so only those that they name count.
  const unknown = new Set<string>();
  const named = new Set(
    [...readAnswers(file, coders, { classes: names, multiLabel: true }, unknown).truths.values()].flat(),
  );
  const classes = names.filter((_, at) => named.has(at));
  return { ...readAnswers(file, coders, { classes, multiLabel: true }, unknown), ignored: [...unknown] };
}
