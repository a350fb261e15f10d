import type { Command } from "commander";
import { type EstimateOptions, estimate } from "../../findings/labelling/estimate.ts";
import type { Estimate, GroupEstimate } from "../../findings/labelling/estimate-format.ts";
import {
  describeAgreement,
  describeCoverage,
  describeModelError,
  formatInterval,
} from "../../report/estimate-words.ts";
import { formatCount, formatPercent } from "../../report/kit/format.ts";
import { addInputFlags, addJsonFlag, commaList } from "../flags.ts";
import { formatTable, print, printJson, tell } from "../terminal.ts";

const MOST_PRINTED_GROUPS = 40;

export function define(command: Command): void {
  command
    .argument("<scored>", "the file that the sample was drawn from")
    .requiredOption("--labels <file>", "the sample, with its labels filled in")
    .option("--by <keys>", "columns, or one of hour, day, week, month and year", commaList)
    .option("-o, --output <file>", "write one row per group and class");
  addInputFlags(addJsonFlag(command)).action(async (scored: string, options: EstimateOptions & { json?: boolean }) => {
    const result = await estimate(scored, options);
    if (options.json) printJson(result);
    else if (options.output !== "-") print(describe(result));
    tell(describeCoverage(result));
  });
}

function describe(result: Estimate): string {
  const tables = result.groupings.map(({ by, groups }) => {
    const printed = groups.slice(0, MOST_PRINTED_GROUPS);
    const rest =
      groups.length > printed.length ? `\nThe output file or --json has all ${formatCount(groups.length)} groups.` : "";
    return shareTable(by, printed) + rest;
  });
  const sentences = [describeModelError(result), describeAgreement(result)].filter(Boolean).join("\n");
  return [shareTable([], [result.overall]), ...tables, sentences].filter(Boolean).join("\n\n");
}

function shareTable(by: string[], groups: GroupEstimate[]): string {
  const rows = groups.flatMap(({ keys, n, labelled, shares, note }) =>
    shares.map(({ label, rawShare, corrected }) => [
      ...keys,
      label,
      formatCount(n),
      formatCount(labelled),
      formatPercent(rawShare),
      corrected ? formatInterval(corrected) : (note ?? ""),
    ]),
  );
  return formatTable([[...by, "class", "rows", "labelled", "uncorrected", "corrected (95% interval)"], ...rows]);
}
