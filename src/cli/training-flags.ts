// The flags that train, tune, compare, evaluate and reproduce share.
import { type Command, Option } from "commander";
import { GOALS } from "../recipes/recipe.ts";
import { SPLIT_KINDS } from "../training/protocol.ts";
import { addInputFlags, addJsonFlag, addSeedFlag, addThreadsFlag, decimal, wholeNumber } from "./old-flags.ts";

export function addLabelledInputFlags(command: Command): Command {
  command
    .option("--label-map <map>", 'rename, merge or drop labels: "1-2=negative,3=,4-5=positive"')
    .option("--label-with <model>", "take the labels from a model, such as textblob");
  return addInputFlags(addJsonFlag(addThreadsFlag(addSeedFlag(command))));
}

export function addMeasuringFlags(command: Command): Command {
  command
    .argument("<input>", "a file or folder of labelled texts, or - for standard input")
    .option("--report <file>", "also write an HTML page with the charts and the worst errors");
  return addLabelledInputFlags(command);
}

export function addSplitFlags(command: Command): Command {
  return command
    .option("--holdout <share>", "the share of rows to measure on (default: 0.2)", decimal)
    .addOption(new Option("--split <kind>", "time measures on the latest rows").choices(SPLIT_KINDS))
    .option("--folds <count>", "cross-validate instead", wholeNumber(2))
    .option("--test <file>", "measure on this file instead")
    .option("--device <device>", "where a network trains, such as cpu or cuda");
}

export function addFittingFlags(command: Command): Command {
  return command
    .requiredOption("-o, --output <model>", "the model file to write")
    .addOption(new Option("--metric <name>", "what to choose by (default: macro-f1)").choices(GOALS))
    .option("--teacher <model>", "learn a model's probabilities from unlabelled text")
    .option("--refit", "fit the saved model again with the held-out rows (default when no recipe is named)")
    .option("--no-refit", "save the very model that was measured")
    .option("--learning-curve", "also measure on growing shares of the training rows")
    .option("--resume", "continue an interrupted run of the same command");
}
