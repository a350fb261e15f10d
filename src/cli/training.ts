// What train, tune, compare and evaluate share on the command line.
import type { Command } from "commander";
import { InputError } from "../base/errors.ts";
import { type CommandSchema, checkOptions } from "../base/options.ts";
import { printEvaluation, type Shown } from "./evaluation-text.ts";
import { addFlags, type Flags } from "./flags.ts";
import { tell, withProgress } from "./terminal.ts";

export function defineMeasuring<Options>(
  command: Command,
  schema: CommandSchema,
  run: (input: string, options: Options) => Promise<Shown>,
): void {
  addFlags(command, schema)
    .argument("<input>", "a file or folder of labelled texts, or - for standard input")
    .action(async (input: string, { json, ...options }: Flags<{ output?: string }>) => {
      checkOptions(schema, options);
      // The library hands the model back. Here it would be lost.
      if (schema.shape.output && !options.output) {
        const details = { code: "missing_option", option: "output" } as const;
        throw new InputError((option) => `${option("output")} is needed: the model file to write.`, details);
      }
      const result = await withProgress((onProgress) =>
        run(input, { ...options, onProgress, onNote: tell } as Options),
      );
      printEvaluation(result, { json, output: options.output });
    });
}
