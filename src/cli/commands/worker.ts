import { type Command, Option } from "commander";
import { runWorker, type WorkerOptions } from "../../scoring/line-worker.ts";
import { addThreadsFlag } from "../flags.ts";
import { addReportFlags, addScoringFlags, type ScoringFlags } from "../scoring.ts";

export function define(command: Command): void {
  command
    .option("--tally", "end with one line of counts")
    .option("--merge", "read lines of counts, and write their sum")
    .option("-o, --output <folder>", "with --merge: write summary.json and report.html there instead")
    .addOption(new Option("--plan <file>").hideHelp());
  addScoringFlags(addThreadsFlag(addReportFlags(command))).action((flags: ScoringFlags<WorkerOptions>) =>
    runWorker({ ...flags, keywords: flags.keyword }),
  );
}
