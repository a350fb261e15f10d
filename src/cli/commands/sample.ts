import type { Command } from "commander";
import { forShell } from "../../base/options.ts";
import { formatCount, plural } from "../../base/wording.ts";
import { type SampleOptions, sample, sampleSchema } from "../../commands/sample.ts";
import { addFlags, type Flags } from "../flags.ts";
import { printJson, tell } from "../terminal.ts";

export function define(command: Command): void {
  addFlags(command, sampleSchema)
    .usage("[options] <scored> -n <rows> -o <file>")
    .argument("<scored>", "a file that score or analyze wrote")
    .action(async (scored: string, { json, ...options }: Flags<SampleOptions>) => {
      const result = await sample(scored, options);
      if (json) return printJson(result);
      const { size, added, output, classes, multiLabel, themes, textColumn, backup } = result;
      tell(
        options.add
          ? `Added ${plural(added, "row")} at the end of ${output}, which now has ${formatCount(size)}.`
          : `Drew ${formatCount(size)} of ${formatCount(result.scored)} scored rows into ${output}, with their texts from the column ${textColumn}.`,
      );
      if (backup) tell(`The workbook as it was, with its formatting and other sheets, is ${backup}.`);
      if (themes) tell(`To correct the themes too, write in its themes column "none" or any of: ${themes.join("; ")}.`);
      const choice = multiLabel ? '"none" or any, with commas between them,' : "one";
      tell(`In its label column, write ${choice} of: ${classes.join(", ")}. Then run:`);
      const by = options.equal && options.stratify ? ["--by", `${options.stratify}`] : [];
      tell(`  ${["tonemill", "estimate", scored, "--labels", output, ...by].map(forShell).join(" ")}`);
    });
}
