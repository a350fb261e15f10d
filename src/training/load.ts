// From an input to a dataset that is fit to train on, or a message that says why it is not.

import { InputError } from "../base/errors.ts";
import { listed, plural } from "../base/wording.ts";
import type { Input } from "../io/input.ts";
import type { ModelInfo } from "../models/contract.ts";
import { Dataset, takeTargets } from "../models/families/dataset.ts";
import type { Targets } from "../models/families/family.ts";
import { isBlank } from "../models/predictions.ts";
import { type Columns, readColumns } from "./input.ts";
import { targetsFrom } from "./labels/targets.ts";
import type { LabelledOptions, SplitOptions } from "./options.ts";
import type { Note } from "./outputs.ts";
import { predictAll } from "./predict.ts";

/** One each to train, validate and test on. */
const FEWEST_PER_CLASS = 3;

export interface LoadOptions extends LabelledOptions, SplitOptions {
  /** A model whose probabilities are the targets. */
  teacher?: string;
  /** The classes of an existing model. Without them the labels decide, and must be enough to learn from. */
  classes?: readonly string[];
  /** Whether that model gives several labels a row. */
  multiLabel?: boolean;
  /** Whether blank texts stay, to be counted as unscored. */
  keepBlank?: boolean;
}

export interface LoadedData {
  name: string;
  data: Dataset;
  /** The rows from here on came from `test`. */
  firstTestRow: number;
  times?: Float64Array;
  labelledBy?: string;
}

interface Labelling {
  /** The rows that have a target. */
  rows: Int32Array;
  targets: Targets;
  labelledBy?: string;
}

async function labelByModel(
  name: string,
  texts: readonly string[],
  options: LoadOptions,
  note: Note,
): Promise<Labelling> {
  const model = await (await import("../scoring/open-model.ts")).openModel(name, options);
  const { classes, output, name: labelledBy } = model.info;
  const { labels, values, labelSets } = await predictAll(model, texts, options.onProgress);
  const scored = labels.map((_, row) => row).filter((row) => labels[row] >= 0);
  if (scored.length === 0)
    throw new InputError(`${labelledBy} could score none of the texts. Check the text column and its language.`);
  if (scored.length < texts.length)
    note(`Left out ${plural(texts.length - scored.length, "row")} that ${labelledBy} did not score.`);
  if (options.teacher) {
    const all = {
      classes,
      multiLabel: output === "multi-label",
      labels,
      values: output === "score" ? undefined : values,
    };
    if (options.classes && `${options.classes}` !== `${classes}`) {
      throw new InputError(
        `The teacher's classes are ${listed(classes)}, and the model's are ${listed(options.classes)}.`,
      );
    }
    return { rows: scored, targets: takeTargets(all, scored), labelledBy };
  }
  const cells = Array.from(scored, (row) =>
    labelSets ? JSON.stringify(labelSets[row].map((label) => classes[label])) : classes[labels[row]],
  );
  const { rows, targets } = targetsFrom(cells, { ...options, origin: `The output of ${labelledBy}`, note });
  return { rows: rows.map((at) => scored[at]), targets, labelledBy };
}

/** Leaves out the rows of each class that has too few different texts among those that `trainingText` gives. */
function withoutRareClasses(
  labelling: Labelling,
  trainingText: (row: number) => string | undefined,
  origin: string,
  note: Note,
): Labelling {
  const { rows, targets } = labelling;
  const { classes, labels } = targets;
  if (classes.length === 1)
    throw new InputError(`${origin} has only one class, "${classes[0]}". A model needs examples of at least two.`);
  const examples = classes.map(() => new Set<string>());
  labels.forEach((label, at) => {
    const text = examples[label].size < FEWEST_PER_CLASS ? trainingText(rows[at]) : undefined;
    if (text !== undefined) examples[label].add(text);
  });
  const rare = classes.filter((_, label) => examples[label].size < FEWEST_PER_CLASS);
  if (rare.length === 0) return labelling;
  const common = classes.filter((name) => !rare.includes(name));
  const cause = `fewer than ${FEWEST_PER_CLASS} different texts to train on`;
  if (common.length < 2)
    throw new InputError(`${origin} has ${cause} for ${listed(rare)}, and a model needs two classes. Label more rows.`);
  const places = classes.map((name) => common.indexOf(name));
  const kept = labels.map((_, at) => at).filter((at) => places[labels[at]] >= 0);
  note(
    `Left out ${plural(rows.length - kept.length, "row")} of ${listed(rare)}. A class with ${cause} is neither learned nor measured.`,
  );
  return {
    ...labelling,
    rows: kept.map((at) => rows[at]),
    targets: { classes: common, multiLabel: false, labels: kept.map((at) => places[labels[at]]) },
  };
}

/** The options that fit the labels to an existing model. */
export function labelsOf({ classes, output }: ModelInfo): LoadOptions {
  return { classes, multiLabel: output === "multi-label" };
}

export async function loadData(input: Input, options: LoadOptions, note: Note): Promise<LoadedData> {
  const labeller = options.teacher ?? options.labelWith;
  const wanted = { labels: !labeller, times: options.split === "time" };
  const main = await readColumns(input, options, wanted, note);
  const extra = options.test && (await readColumns(options.test, options, wanted, note));
  const joined = <Key extends "texts" | "labels">(key: Key): Columns[Key] =>
    extra ? main[key].concat(extra[key]) : main[key];
  const texts = joined("texts");

  const written = new Int32Array(texts.length)
    .map((_, row) => row)
    .filter((row) => options.keepBlank || !isBlank(texts[row]));
  if (written.length === 0)
    throw new InputError(
      (option) => `Every text of ${main.name} is blank. Name the text column with ${option("text")}.`,
      { code: "bad_input", option: "text" },
    );
  if (written.length < texts.length) note(`Left out ${plural(texts.length - written.length, "row")} with no text.`);
  const ofWritten = (cells: string[]) =>
    written.length === cells.length ? cells : Array.from(written, (row) => cells[row]);
  let labelling: Labelling = labeller
    ? await labelByModel(labeller, ofWritten(texts), options, note)
    : targetsFrom(ofWritten(joined("labels")), { ...options, origin: main.origin, note });
  const { labelledBy } = labelling;
  if (!options.classes && !options.teacher && !labelling.targets.multiLabel) {
    const trainingText = (at: number) => main.texts[written[at]];
    labelling = withoutRareClasses(
      labelling,
      trainingText,
      labelledBy ? `The output of ${labelledBy}` : main.origin,
      note,
    );
  }

  const { rows, targets } = labelling;
  const kept = rows.map((at) => written[at]);
  const data = new Dataset(kept.length === texts.length ? texts : Array.from(kept, (row) => texts[row]), targets);
  const firstTestRow = kept.findLastIndex((row) => row < main.texts.length) + 1;
  const times = wanted.times ? Float64Array.from(kept, (row) => main.times[row]) : undefined;
  return { name: main.name, data, firstTestRow, times, labelledBy };
}
