import type { Command } from "commander";
import { isAboutAspects } from "../../training/aspects.ts";
import { type EvaluateOptions, evaluate } from "../../training/evaluate.ts";
import { printEvaluation } from "../evaluation-text.ts";
import { addModelFlags } from "../old-flags.ts";
import { tell, withProgress } from "../terminal.ts";
import { addMeasuringFlags } from "../training-flags.ts";

type Flags = EvaluateOptions & { aspects?: boolean | string; json?: boolean };

export function define(command: Command): void {
  addModelFlags(command)
    .option("--keep-neutral", "where no row is labelled neutral, count a neutral answer as wrong")
    .option("--aspects [file]", "measure the built-in aspect model, or a trained one");
  addMeasuringFlags(command).action(async (input: string, flags: Flags) => {
    const result = await withProgress(async (onProgress) => {
      const options = { ...flags, onProgress, onNote: tell };
      if (!flags.aspects && !(await isAboutAspects(input, flags))) return evaluate(input, options);
      const model = typeof flags.aspects === "string" ? flags.aspects : flags.model;
      return (await import("../../training/aspects-evaluate.ts")).evaluateAspects(input, { ...options, model });
    });
    printEvaluation(result, flags);
  });
}
