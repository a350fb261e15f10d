// What the commands that score files share: their flags, their one question, and their closing summary.
import { type Command, Option } from "commander";
import { InputError } from "../base/errors.ts";
import { PERIODS } from "../findings/periods.ts";
import { AmbiguousDatesError } from "../io/date-order.ts";
import type { ScoringOptions } from "../scoring/options.ts";
import type { ScoreResult } from "../scoring/score.ts";
import { addInputFlags, addJsonFlag, addModelFlags, addThreadsFlag, commaList, wholeNumber } from "./flags.ts";
import { formatTable, tell, withProgress } from "./terminal.ts";

export type ScoringFlags<Options> = Options & { keyword?: string[]; json?: boolean };

export function addScoringFlags(command: Command): Command {
  addModelFlags(command)
    .option("--emotions [lexicon]", "add tm_emotions; a lexicon in NRC's layout replaces the built-in model")
    .option("--aspects [model]", "add tm_aspects: what is praised or blamed")
    .option("--geo", "add tm_country, tm_region, tm_lat and tm_lon")
    .option("--replace", "score rows again that already have tm_ columns");
  command
    .optionsGroup("Filters (other rows come out with the status filtered):")
    .option("--keyword <words>", "keep posts with any of these words or phrases", commaList)
    .option("--exclude <words>", "leave out posts with any of these", commaList)
    .option("--since <date>", "the first day or moment to keep, such as 2020-03-01")
    .option("--until <date>", "the last day or moment to keep")
    .option("--no-reposts", "leave out retweets and boosts")
    .option("--dedupe", "keep only the first of posts with the same text");
  return addInputFlags(command);
}

/** The flags of a run on this machine. */
export function addLocalRunFlags(command: Command): Command {
  return addJsonFlag(addThreadsFlag(command))
    .option("--verbatim", "in CSV, leave cells that a spreadsheet would evaluate as they are")
    .option("--bom", "start CSV with a byte order mark, for Excel (default: as the input)")
    .option("--no-bom", "write no byte order mark")
    .option("--resume", "go on from where an interrupted run stopped");
}

export function addReportFlags(command: Command): Command {
  return command
    .option("--by <columns>", "compare the groups in these columns", commaList)
    .addOption(new Option("--period <period>", "the step of the trend (default: to suit the data)").choices(PERIODS))
    .option("--min-group <posts>", "give no shares for smaller groups", wholeNumber(1))
    .option("--examples", "quote a few posts in the report");
}

/** Runs `work` under a progress bar. On a terminal, dates that may be day or month first get a question, not an error. */
export async function runScoring<Options extends ScoringOptions, Result>(
  inputs: string[],
  flags: ScoringFlags<Options>,
  work: (inputs: string[], options: Options) => Promise<Result>,
  { bar = true } = {},
): Promise<Result> {
  const options = { ...flags, keywords: flags.keyword };
  if (!inputs.length) {
    throw new InputError("Name a file, a folder, or - for standard input. Put it before --emotions and --aspects.");
  }
  try {
    return await (bar ? withProgress((onProgress) => work(inputs, { ...options, onProgress })) : work(inputs, options));
  } catch (error) {
    if (!(error instanceof AmbiguousDatesError && process.stdin.isTTY && process.stderr.isTTY)) throw error;
    const { select, isCancel } = await import("@clack/prompts");
    const dateOrder = await select({
      message: `Is ${error.example} day first or month first?`,
      options: [
        { value: "dmy" as const, label: "Day first", hint: "--date-order dmy" },
        { value: "mdy" as const, label: "Month first", hint: "--date-order mdy" },
      ],
      output: process.stderr,
    });
    if (isCancel(dateOrder)) throw error;
    return runScoring(inputs, { ...flags, dateOrder }, work, { bar });
  }
}

/** A terminal gets the summary. A log gets only what went wrong. */
export function tellResult({ rows, shares, escapedCells, notes }: ScoreResult, closing?: string): void {
  if (!process.stderr.isTTY) {
    for (const note of notes) if (note.includes("malformed")) tell(`tonemill: ${note}`);
    return;
  }
  const number = (count: number) => count.toLocaleString("en");
  const { filtered: _, ...reasons } = rows.reasons;
  const unscored = [
    ...Object.entries(reasons).map(([reason, count]) => `${number(count)} ${reason.replaceAll("_", " ")}`),
    ...Object.entries(rows.filters).map(
      ([filter, count]) => `${number(count)} filtered (${filter.replaceAll("_", " ")})`,
    ),
  ];
  tell(
    `Scored ${number(rows.scored)} of ${number(rows.read)} rows.${unscored.length ? ` Unscored: ${unscored.join(", ")}.` : ""}`,
  );
  if (rows.scored)
    tell(
      formatTable([
        ["", "", ""],
        ...shares.map(({ label, count, share }) => [label, number(count), `${(100 * share).toFixed(1)}%`]),
      ]),
    );
  if (notes.length || escapedCells || closing) tell("");
  for (const note of notes) tell(note);
  if (escapedCells)
    tell(`Cells given a leading apostrophe, so that no spreadsheet evaluates them: ${number(escapedCells)}.`);
  if (closing) tell(closing);
}
