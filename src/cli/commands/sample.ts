import type { Command } from "commander";
import { forShell } from "../../base/options.ts";
import { formatCount } from "../../base/wording.ts";
import { type SampleOptions, sample } from "../../estimates/sample.ts";
import { addInputFlags, addJsonFlag, addSeedFlag, commaList, wholeNumber } from "../old-flags.ts";
import { printJson, tell } from "../terminal.ts";

export function define(command: Command): void {
  command
    .argument("<scored>", "a file that score or analyze wrote")
    .requiredOption("-n, --size <rows>", "how many rows to draw; 300 gives about ±5 points", wholeNumber(2))
    .requiredOption("-o, --output <file>", "the sample to write: .csv, .xlsx, .jsonl or .parquet")
    .option("--stratify <keys>", "draw within each value of these columns or periods, such as week,country", commaList)
    .option("--equal", "take as many rows from each stratum, not in proportion to its size")
    .option("--top <count>", "give strata only to this many of each column's commonest values", wholeNumber(1));
  addInputFlags(addJsonFlag(addSeedFlag(command))).action(
    async (scored: string, options: SampleOptions & { json?: boolean }) => {
      const result = await sample(scored, options);
      if (options.json) return printJson(result);
      const { size, output, classes, multiLabel } = result;
      const choice = multiLabel ? '"none" or any, with commas between them,' : "one";
      tell(`Drew ${formatCount(size)} of ${formatCount(result.scored)} scored rows into ${output}.`);
      tell(`In its label column, write ${choice} of: ${classes.join(", ")}. Then run:`);
      const by = options.equal ? ["--by", `${options.stratify}`] : [];
      tell(`  ${["tonemill", "estimate", scored, "--labels", output, ...by].map(forShell).join(" ")}`);
    },
  );
}
