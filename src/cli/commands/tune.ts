import type { Command } from "commander";
import { OPTIMIZER_NAMES } from "../../search/optimizers.ts";
import { type TuneOptions, tune } from "../../training/tune.ts";
import { printEvaluation } from "../evaluation-text.ts";
import { decimal, wholeNumber } from "../old-flags.ts";
import { tell, withProgress } from "../terminal.ts";
import { addFittingFlags, addMeasuringFlags, addSplitFlags } from "../training-flags.ts";

export function define(command: Command): void {
  command
    .requiredOption("-r, --recipe <recipe>", "a named recipe or a JSON file")
    .option("--optimizer <name>", `${OPTIMIZER_NAMES.join(", ")} (default: mpa)`)
    .option("--trials <count>", "the most trials to run (default: 30)", wholeNumber(1))
    .option("--seconds <count>", "start no trial after this long", decimal)
    .option("--population <count>", "the number of agents in the swarm", wholeNumber(1));
  addMeasuringFlags(addSplitFlags(addFittingFlags(command))).action(async (input: string, flags: TuneOptions) => {
    printEvaluation(await withProgress((onProgress) => tune(input, { ...flags, onProgress, onNote: tell })), flags);
  });
}
