import { type Command, InvalidArgumentError } from "commander";
import type { Summary } from "../../findings/summary-format.ts";
import { describeSparkJob, type SparkOptions, spark } from "../../scoring/spark/spark.ts";
import { addJsonFlag } from "../flags.ts";
import { addReportFlags, addScoringFlags, runScoring, type ScoringFlags, tellResult } from "../scoring.ts";
import { print, printJson } from "../terminal.ts";

function setting(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, key, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!key) throw new InvalidArgumentError("Write it as KEY=VALUE, such as spark.executor.memory=4g.");
  return { ...earlier, [key]: value };
}

export function define(command: Command): void {
  command
    .usage("[options] <input...> -o <folder>")
    .argument("[input...]", "files or folders on this machine, or one address such as hdfs://… or s3a://…")
    .requiredOption("-o, --output <folder>", "a folder or address for scored/, summary.json and report.html")
    .option("--report-to <folder>", "for summary.json and report.html when the output is an address")
    .option("--master <url>", "such as spark://host:7077, yarn or local[*] (default: Spark's own)")
    .option("--conf <key=value>", "a Spark setting; may be repeated", setting)
    .option("--node <path>", "the executors' own Node, instead of shipping this one")
    .option("--dry-run", "print the job, and run nothing");
  addScoringFlags(addJsonFlag(addReportFlags(command))).action(
    async (inputs: string[], flags: ScoringFlags<SparkOptions> & { dryRun?: boolean }) => {
      if (flags.dryRun) return print(await runScoring(inputs, flags, describeSparkJob));
      // An interrupted command takes its job down with it, and clears its working folders.
      const stop = new AbortController();
      for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => stop.abort());
      const summary = await runScoring<SparkOptions, Summary>(inputs, { ...flags, signal: stop.signal }, spark);
      if (flags.json) printJson(summary);
      else tellResult({ ...summary, ...summary.run }, `The report is in ${flags.reportTo ?? flags.output}`);
    },
  );
}
