import type { Command } from "commander";
import { InputError } from "../../base/errors.ts";
import { type ScoreOptions, type ScoreResult, score } from "../../scoring/score.ts";
import { addLocalRunFlags, addScoringFlags, runScoring, type ScoringFlags, tellResult } from "../scoring.ts";
import { printJson } from "../terminal.ts";

export function define(command: Command): void {
  command
    .usage("[options] <input...>")
    .argument("[input...]", "files or folders, or - for standard input")
    .option("-o, --output <file>", ".csv, .tsv, .jsonl, .json, .parquet or .xlsx (default: standard output)");
  addScoringFlags(addLocalRunFlags(command)).action(async (inputs: string[], flags: ScoringFlags<ScoreOptions>) => {
    const toFile = flags.output !== undefined && flags.output !== "-";
    if (flags.json && !toFile) throw new InputError("--json prints the counts, so the rows need a file: add -o FILE.");
    const toTerminal = !toFile && process.stdout.isTTY;
    const output = toTerminal ? (await import("../safe-output.ts")).safeOutput() : flags.output;
    const result = await runScoring<ScoreOptions, ScoreResult>(inputs, { ...flags, output }, score, {
      bar: !toTerminal && (toFile || !inputs.includes("-")),
    });
    if (flags.json) printJson(result);
    else tellResult(result);
  });
}
