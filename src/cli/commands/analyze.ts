import { join } from "node:path";
import { type Command, Option } from "commander";
import { PERIODS } from "../../findings/periods.ts";
import { OUTPUT_FORMATS } from "../../io/output.ts";
import { type AnalyzeOptions, analyze } from "../../scoring/analyze.ts";
import { addSeedFlag, commaList, wholeNumber } from "../flags.ts";
import { addScoringFlags, runScoring, type ScoringFlags, tellResult } from "../scoring.ts";
import { printJson } from "../terminal.ts";

export function define(command: Command): void {
  command
    .usage("[options] <input...> -o <folder>")
    .argument("[input...]", "files or folders, or - for standard input")
    .requiredOption("-o, --output <folder>", "where to write the scored rows, summary.json and report.html")
    .addOption(new Option("--to <format>", "of the scored rows (default: as the input)").choices(OUTPUT_FORMATS))
    .option("--by <columns>", "compare the groups in these columns", commaList)
    .addOption(new Option("--period <period>", "the step of the trend (default: to suit the data)").choices(PERIODS))
    .option("--min-group <posts>", "give no shares for smaller groups", wholeNumber(1))
    .option("--labels <file>", "correct the shares with a labelled sample")
    .option("--examples", "quote a few posts in the report");
  addScoringFlags(addSeedFlag(command)).action(async (inputs: string[], flags: ScoringFlags<AnalyzeOptions>) => {
    const summary = await runScoring(inputs, flags, analyze);
    if (flags.json) printJson(summary);
    else tellResult({ ...summary, ...summary.run }, `The report is ${join(flags.output, "report.html")}`);
  });
}
