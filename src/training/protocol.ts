// Which rows a model is trained on, and which it is measured on.
import { InputError } from "../base/errors.ts";
import { formatCount, plural } from "../base/wording.ts";
import { holdOut, kFold, type Split, splitByTime } from "../evaluation/splits.ts";
import type { LoadedData } from "./load.ts";
import type { SplitOptions } from "./options.ts";
import type { Note } from "./outputs.ts";

const DEFAULT_HOLDOUT = 0.2;

export interface Protocol {
  /** None when nothing is to be measured. */
  splits: Split[];
  description: string;
}

export function checkSplitOptions({ holdout, split, folds, test }: SplitOptions): void {
  const [first, second] = [
    holdout !== undefined ? "holdout" : split === "time" && "split",
    folds !== undefined && "folds",
    test !== undefined && "test",
  ].filter((name) => name !== false);
  if (!second) return;
  throw new InputError(
    (option) => `${option(first)} and ${option(second)} each choose the rows to measure on. Give one.`,
    {
      option: second,
    },
  );
}

function givenSplit({ data, firstTestRow }: LoadedData, note: Note): Split {
  const { groups } = data;
  const rows = groups.map((_, row) => row);
  const tested = new Set(groups.subarray(firstTestRow));
  const train = rows.subarray(0, firstTestRow).filter((row) => !tested.has(groups[row]));
  if (train.length === 0)
    throw new InputError(
      (option) => `Every training text is also in the test rows. Give ${option("test")} other rows.`,
      { option: "test" },
    );
  if (train.length < firstTestRow)
    note(`Left out ${plural(firstTestRow - train.length, "training row")} whose text is also tested.`);
  return { train, test: rows.slice(firstTestRow) };
}

function timeSplit({ data }: LoadedData, times: Float64Array, share: number): Split {
  const undated = times.findIndex(Number.isNaN);
  if (undated < 0) return splitByTime(data, times, share);
  const count = plural(times.filter(Number.isNaN).length, "row");
  throw new InputError(
    (option) =>
      `A split by time needs every row's time. It is missing or unreadable in ${count}, the first being "${data.texts[undated].slice(0, 60)}". Fix those rows, or name the column with ${option("time")}.`,
    { code: "bad_input", option: "time" },
  );
}

export function planSplits(loaded: LoadedData, options: SplitOptions, seed: number, note: Note): Protocol {
  const { holdout = DEFAULT_HOLDOUT, folds, test } = options;
  const { data, times } = loaded;
  if (folds) return { splits: kFold(data, folds, seed), description: `${folds} stratified folds, seed ${seed}` };
  if (holdout === 0) return { splits: [], description: "nothing held out" };
  const [split, kind] = test
    ? [givenSplit(loaded, note), "as given"]
    : times
      ? [timeSplit(loaded, times, holdout), "the latest"]
      : [holdOut(data, holdout, seed), `stratified, seed ${seed}`];
  if (split.test.length === 0)
    throw new InputError("No rows are left to measure on. Add labelled rows with different texts.");
  const description = `trained on ${plural(split.train.length, "row")}, measured on ${formatCount(split.test.length)} others (${kind})`;
  return { splits: [split], description };
}
