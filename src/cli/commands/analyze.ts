import { join } from "node:path";
import type { Command } from "commander";
import { type AnalyzeOptions, analyze, analyzeSchema } from "../../commands/analyze.ts";
import { addFlags, type Flags } from "../flags.ts";
import { runScoring, tellResult } from "../scoring.ts";
import { printJson } from "../terminal.ts";

const MOST_FINDINGS = 6;

export function define(command: Command): void {
  addFlags(command, analyzeSchema)
    .usage("[options] <input...> -o <folder>")
    .argument("[input...]", "files or folders, or - for standard input")
    .action(async (inputs: string[], { json, ...options }: Flags<AnalyzeOptions>) => {
      const summary = await runScoring(inputs, options, analyze);
      if (json) return printJson(summary);
      const findings = summary.findings
        .filter(({ kind }) => kind !== "overall" || summary.estimate)
        .slice(0, MOST_FINDINGS);
      const closing = [
        ...findings.map(({ sentence }) => `- ${sentence}`),
        summary.run.advice && `${summary.run.advice} Add --model accurate.`,
        `The report is ${join(options.output, "report.html")}`,
      ];
      tellResult({ ...summary, ...summary.run }, closing.filter(Boolean).join("\n"));
    });
}
