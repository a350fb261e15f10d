import type { Command } from "commander";
import { formatCount, formatPercent } from "../../base/wording.ts";
import { type EstimateOptions, estimate } from "../../estimates/estimate.ts";
import type { Estimate, GroupEstimate, Grouping } from "../../findings/estimate-format.ts";
import {
  describeAgreement,
  describeCoverage,
  describeModelError,
  formatInterval,
} from "../../report/estimate-words.ts";
import { addInputFlags, addJsonFlag, commaList } from "../old-flags.ts";
import { formatTable, print, printJson, tell } from "../terminal.ts";

const MOST_PRINTED_GROUPS = 40;

export function define(command: Command): void {
  command
    .argument("<scored>", "the file that the sample was drawn from")
    .requiredOption("--labels <file>", "the sample, with its labels filled in")
    .option("--by <keys>", "columns and periods (hour, day, week, month, year), such as week,country", commaList)
    .option("-o, --output <file>", "write one row per group and class");
  addInputFlags(addJsonFlag(command)).action(async (scored: string, options: EstimateOptions & { json?: boolean }) => {
    const result = await estimate(scored, options);
    if (options.json) printJson(result);
    else if (options.output !== "-") print(describe(result));
    tell(describeCoverage(result));
  });
}

function describe(result: Estimate): string {
  const sentences = [describeModelError(result), describeAgreement(result)].filter(Boolean).join("\n");
  return [shareTable([], [result.overall]), ...result.groupings.map(groupTable), sentences]
    .filter(Boolean)
    .join("\n\n");
}

/** Of many groups, only those with an estimate are printed. */
function groupTable({ by, groups }: Grouping): string {
  const estimated = groups.filter(({ note }) => !note);
  const printed = (groups.length > MOST_PRINTED_GROUPS ? estimated : groups).slice(0, MOST_PRINTED_GROUPS);
  const [all, lacking] = [groups.length, groups.length - estimated.length].map(formatCount);
  return [
    printed.length > 0 && shareTable(by, printed),
    printed.length < groups.length && `The output file or --json has all ${all} groups.`,
    estimated.length < groups.length && `Of the ${all} groups, ${lacking} have too few labels for an estimate.`,
    estimated.length < 2 &&
      groups.length > 1 &&
      `To compare groups, label 30 or more of each. Draw them with: tonemill sample --stratify ${by} --equal --top N`,
  ]
    .filter(Boolean)
    .join("\n");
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
