import type { Writable } from "node:stream";
import type { RowAccounting } from "../findings/summary-format.ts";
import { outputKindOf } from "../io/output.ts";
import { STANDARD_STREAM } from "../io/source.ts";
import { withTables } from "../io/table.ts";
import { notesOn } from "./notes.ts";
import type { ScoringOptions } from "./options.ts";
import { formatLike, prepare } from "./prepare.ts";
import { runToFile, runToStream } from "./run.ts";
import { accountingOf } from "./totals.ts";

export interface ScoreOptions extends ScoringOptions {
  /** A file, whose extension picks the format, or a stream. The default is standard output. */
  output?: string | Writable;
}

export interface ScoreResult {
  rows: RowAccounting;
  /** Of the scored rows. */
  shares: { label: string; count: number; share: number }[];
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
export async function score(inputs: string | readonly string[], options: ScoreOptions = {}): Promise<ScoreResult> {
  const { output = STANDARD_STREAM } = options;
  const file =
    typeof output === "string" && output !== STANDARD_STREAM ? { path: output, ...outputKindOf(output) } : undefined;
  return withTables(inputs, options, async (tables) => {
    const like = formatLike(tables);
    const streamed = { format: like === "csv" || like === "tsv" ? like : "jsonl", gzip: false, stream: true } as const;
    const job = await prepare(tables, file ?? streamed, options);
    const { totals } = file
      ? await runToFile(job, file.path, file, options, async (result) => result)
      : await runToStream(job, typeof output === "string" ? process.stdout : output, options);
    const rows = accountingOf(totals);
    const shares = job.scorer.info.classes.map((label, at) => {
      return { label, count: totals.labels[at], share: totals.labels[at] / (rows.scored || 1) };
    });
    return { rows, shares, escapedCells: totals.escapedCells, notes: notesOn(tables, totals) };
  });
}
