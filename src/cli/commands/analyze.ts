import { join } from "node:path";
import { type Command, Option } from "commander";
import { OUTPUT_FORMATS } from "../../io/output.ts";
import { leadingComplaints } from "../../report/complaints.ts";
import { type AnalyzeOptions, analyze } from "../../scoring/analyze.ts";
import { addSeedFlag } from "../flags.ts";
import {
  addLocalRunFlags,
  addReportFlags,
  addScoringFlags,
  runScoring,
  type ScoringFlags,
  tellResult,
} from "../scoring.ts";
import { printJson } from "../terminal.ts";

export function define(command: Command): void {
  command
    .usage("[options] <input...> -o <folder>")
    .argument("[input...]", "files or folders, or - for standard input")
    .requiredOption("-o, --output <folder>", "where to write the scored rows, summary.json and report.html")
    .addOption(new Option("--to <format>", "of the scored rows (default: as the input)").choices(OUTPUT_FORMATS))
    .option("--labels <file>", "correct the shares with a labelled sample");
  addScoringFlags(addLocalRunFlags(addSeedFlag(addReportFlags(command)))).action(
    async (inputs: string[], flags: ScoringFlags<AnalyzeOptions>) => {
      const summary = await runScoring(inputs, flags, analyze);
      if (flags.json) return printJson(summary);
      const closing = [
        leadingComplaints(summary.aspects?.shown ?? []),
        `The report is ${join(flags.output, "report.html")}`,
      ];
      tellResult({ ...summary, ...summary.run }, closing.filter(Boolean).join("\n"));
    },
  );
}
