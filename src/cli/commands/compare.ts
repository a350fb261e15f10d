import type { Command } from "commander";
import { type CompareOptions, compare } from "../../training/compare.ts";
import { printEvaluation } from "../evaluation-text.ts";
import { commaList } from "../old-flags.ts";
import { tell, withProgress } from "../terminal.ts";
import { addMeasuringFlags, addSplitFlags } from "../training-flags.ts";

type Flags = Omit<CompareOptions, "recipes"> & { recipe: string[]; json?: boolean };

export function define(command: Command): void {
  command.requiredOption("-r, --recipe <recipes>", "named recipes or JSON files, with commas between", commaList);
  addMeasuringFlags(addSplitFlags(command)).action(async (input: string, flags: Flags) => {
    const options = { ...flags, recipes: flags.recipe, onNote: tell };
    printEvaluation(await withProgress((onProgress) => compare(input, { ...options, onProgress })), flags);
  });
}
