import type { Writable } from "node:stream";
import * as z from "zod/mini";
import { checkOptions, option } from "../base/options.ts";
import type { RowAccounting } from "../findings/summary-format.ts";
import { outputKindOf } from "../io/output/target.ts";
import { STANDARD_STREAM } from "../io/source.ts";
import { withTables } from "../io/table.ts";
import { notesOn } from "../scoring/notes.ts";
import { localOptions, scoringOptions, severalTexts } from "../scoring/options.ts";
import { formatLike, prepare } from "../scoring/prepare.ts";
import { runToFile, runToStream } from "../scoring/run.ts";
import { withFirstText } from "../scoring/text-columns.ts";
import { accountingOf, type Totals } from "../scoring/totals.ts";

const isStream = (value: unknown) => typeof (value as Writable | null)?.write === "function";

export const scoreSchema = z.strictObject({
  /** A file, whose extension picks the format, or a stream. */
  output: option(z.union([z.string(), z.custom<Writable>(isStream)]), {
    help: ".csv, .tsv, .jsonl, .json, .parquet or .xlsx (default: standard output)",
    expects: "a path or a stream",
    typed: "text",
    placeholder: "file",
    short: "o",
  }),
  ...localOptions,
  ...scoringOptions,
  ...severalTexts,
});

export type ScoreOptions = z.infer<typeof scoreSchema>;

export interface ScoreCounts {
  rows: RowAccounting;
  /** Of the scored rows. */
  shares: { label: string; count: number; share: number }[];
}

export interface ScoreResult extends ScoreCounts {
  /** With several text columns, the counts of each. Those above are of the first. */
  questions?: (ScoreCounts & { column: string })[];
  /** Cells of CSV output that were given a leading apostrophe. */
  escapedCells: number;
  /** How the input was read, and the lines of the first malformed rows. */
  notes: string[];
}

/**
 * Writes every row of the inputs once, in order, followed by its label and status.
 *
 * @example
 * const { rows } = await score("posts.csv", { output: "scored.parquet", dedupe: true });
 * console.log(`${rows.scored} of ${rows.read} rows were scored`);
 */
export async function score(inputs: string | readonly string[], given?: ScoreOptions): Promise<ScoreResult> {
  const options = checkOptions(scoreSchema, given);
  const { output = STANDARD_STREAM } = options;
  const file =
    typeof output === "string" && output !== STANDARD_STREAM ? { path: output, ...outputKindOf(output) } : undefined;
  const reading = withFirstText(options);
  return withTables(inputs, reading, async (tables) => {
    const like = formatLike(tables);
    const streamed = { format: like === "csv" || like === "tsv" ? like : "jsonl", gzip: false, stream: true } as const;
    const job = await prepare(tables, file ?? streamed, options);
    const { totals } = file
      ? await runToFile(job, file.path, file, reading, async (result) => result)
      : await runToStream(job, typeof output === "string" ? process.stdout : output, reading);
    const counts = [totals, ...(totals.others ?? [])].map((each) => countsOf(each, job.scorer.info.classes));
    const questions = job.plan.questions?.map((column, at) => ({ column, ...(counts[at] ?? counts[0]) }));
    return {
      ...counts[0],
      ...(questions && { questions }),
      escapedCells: totals.escapedCells,
      notes: notesOn(tables, totals),
    };
  });
}

function countsOf(totals: Totals, classes: string[]): ScoreCounts {
  const rows = accountingOf(totals);
  const shares = classes.map((label, at) => ({
    label,
    count: totals.labels[at],
    share: totals.labels[at] / (rows.scored || 1),
  }));
  return { rows, shares };
}
