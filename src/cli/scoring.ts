// What the commands that score files share: their one question, and their closing summary.
import { InputError } from "../base/errors.ts";
import type { ScoreResult } from "../commands/score.ts";
import { AmbiguousDatesError } from "../io/dates/order.ts";
import type { ScoringOptions } from "../scoring/options.ts";
import { formatTable, tell, withProgress } from "./terminal.ts";

/** Runs `work` under a progress bar. On a terminal, dates that may be day or month first get a question, not an error. */
export async function runScoring<Options extends ScoringOptions, Result>(
  inputs: string[],
  options: Options,
  work: (inputs: string[], options: Options) => Promise<Result>,
  { bar = true } = {},
): Promise<Result> {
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
    return runScoring(inputs, { ...options, dateOrder }, work, { bar });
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
