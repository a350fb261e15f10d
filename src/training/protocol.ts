// Which rows a model is trained on, and which it is measured on.
import { InputError, unknownChoice } from "../base/errors.ts";
import { plural } from "../base/wording.ts";
import { holdOut, kFold, type Split, splitByTime } from "../evaluation/splits.ts";
import type { TrainingInput } from "./input.ts";
import type { LoadedData } from "./load.ts";

export const SPLIT_KINDS = ["stratified", "time"] as const;
const DEFAULT_HOLDOUT = 0.2;

/** Copies and reposts of a text always stay on one side. */
export interface SplitOptions {
  /** The share of rows to measure on, 0.2 by default. With 0, `train` measures nothing. */
  holdout?: number;
  /** `time` measures on the latest rows. */
  split?: (typeof SPLIT_KINDS)[number];
  /** Cross-validates, measuring on every row once. */
  folds?: number;
  /** Rows to measure on, so that none of the input is held out. */
  test?: TrainingInput;
}

export interface Protocol {
  /** None when nothing is to be measured. */
  splits: Split[];
  description: string;
}

export function checkSplitOptions({ holdout, split = "stratified", folds, test }: SplitOptions): void {
  if (!SPLIT_KINDS.includes(split)) throw unknownChoice("split", split, SPLIT_KINDS);
  const ways = [
    (holdout !== undefined && "--holdout") || (split === "time" && "--split time"),
    folds !== undefined && "--folds",
    test !== undefined && "--test",
  ].filter(Boolean);
  if (ways.length > 1) throw new InputError(`${ways.join(" and ")} each choose the rows to measure on. Give one.`);
  if (holdout !== undefined && !(holdout >= 0 && holdout < 1)) {
    throw new InputError(`--holdout is a share from 0 to below 1, such as 0.2, not ${holdout}.`);
  }
  if (folds !== undefined && !(Number.isInteger(folds) && folds >= 2)) {
    throw new InputError(`--folds is a whole number from 2 up, not ${folds}.`);
  }
}

function givenSplit({ data, firstTestRow }: LoadedData, note: (message: string) => void): Split {
  const { groups } = data;
  const rows = groups.map((_, row) => row);
  const tested = new Set(groups.subarray(firstTestRow));
  const train = rows.subarray(0, firstTestRow).filter((row) => !tested.has(groups[row]));
  if (train.length === 0) throw new InputError("Every training text is also in the test rows. Give --test other rows.");
  if (train.length < firstTestRow)
    note(`Left out ${plural(firstTestRow - train.length, "training row")} whose text is also tested.`);
  return { train, test: rows.slice(firstTestRow) };
}

function timeSplit({ data }: LoadedData, times: Float64Array, share: number): Split {
  const undated = times.findIndex(Number.isNaN);
  if (undated < 0) return splitByTime(data, times, share);
  const count = plural(times.filter(Number.isNaN).length, "row");
  throw new InputError(
    `A split by time needs every row's time. It is missing or unreadable in ${count}, the first being "${data.texts[undated].slice(0, 60)}". Fix those rows, or name the column with --time.`,
  );
}

export function planSplits(
  loaded: LoadedData,
  options: SplitOptions,
  seed: number,
  note: (message: string) => void,
): Protocol {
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
  const description = `trained on ${plural(split.train.length, "row")}, measured on ${split.test.length.toLocaleString("en")} others (${kind})`;
  return { splits: [split], description };
}
