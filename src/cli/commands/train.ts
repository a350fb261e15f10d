import type { Command } from "commander";
import { isAboutAspects } from "../../training/aspects.ts";
import { type TrainOptions, train } from "../../training/train.ts";
import { printEvaluation } from "../evaluation-text.ts";
import { tell, withProgress } from "../terminal.ts";
import { addFittingFlags, addMeasuringFlags, addSplitFlags } from "../training-flags.ts";

export function define(command: Command): void {
  command
    .option("-r, --recipe <recipe>", "a named recipe or a JSON file (default: the best of the quick ones)")
    .option("--from <model>", "keep training this model file");
  addMeasuringFlags(addSplitFlags(addFittingFlags(command))).action(
    async (input: string, flags: TrainOptions & { test?: string }) => {
      const result = await withProgress(async (onProgress) => {
        const options = { ...flags, onProgress, onNote: tell };
        if (!(await isAboutAspects(input, flags))) return train(input, options);
        return (await import("../../training/aspects-train.ts")).trainAspects(input, options);
      });
      printEvaluation(result, flags);
    },
  );
}
