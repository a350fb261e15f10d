import type { Command } from "commander";
import { InputError } from "../../base/errors.ts";
import { type ScoreOptions, type ScoreResult, score, scoreSchema } from "../../commands/score.ts";
import { addFlags, type Flags } from "../flags.ts";
import { runScoring, tellResult } from "../scoring.ts";
import { printJson } from "../terminal.ts";

export function define(command: Command): void {
  addFlags(command, scoreSchema)
    .usage("[options] <input...>")
    .argument("[input...]", "files or folders, or - for standard input")
    .action(async (inputs: string[], { json, ...options }: Flags<ScoreOptions>) => {
      const toFile = options.output !== undefined && options.output !== "-";
      if (json && !toFile)
        throw new InputError("--json prints the counts, so the rows need a file: add -o FILE.", {
          code: "missing_option",
          option: "output",
        });
      const toTerminal = !toFile && process.stdout.isTTY;
      const output = toTerminal ? (await import("../safe-output.ts")).safeOutput() : options.output;
      const result = await runScoring<ScoreOptions, ScoreResult>(inputs, { ...options, output }, score, {
        bar: !toTerminal && (toFile || !inputs.includes("-")),
      });
      if (json) printJson(result);
      else tellResult(result);
    });
}
