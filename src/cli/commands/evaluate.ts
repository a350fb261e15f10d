import type { Command } from "commander";
import { type EvaluateOptions, evaluate } from "../../training/evaluate.ts";
import { printEvaluation } from "../evaluation-text.ts";
import { addModelFlags } from "../flags.ts";
import { tell, withProgress } from "../terminal.ts";
import { addMeasuringFlags } from "../training-flags.ts";

export function define(command: Command): void {
  addModelFlags(command).option("--keep-neutral", "where no row is labelled neutral, count a neutral answer as wrong");
  addMeasuringFlags(command).action(async (input: string, flags: EvaluateOptions & { json?: boolean }) => {
    printEvaluation(await withProgress((onProgress) => evaluate(input, { ...flags, onProgress, onNote: tell })), flags);
  });
}
