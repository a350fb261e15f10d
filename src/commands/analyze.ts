import { join } from "node:path";
import * as z from "zod/mini";
import { checkOptions, choice, path, required, seed } from "../base/options.ts";
import { rerunCommand } from "../base/rerun-command.ts";
import { summaryOptions } from "../findings/options.ts";
import type { RunFacts, Summary } from "../findings/summary-format.ts";
import type { Tally } from "../findings/tally.ts";
import { OUTPUT_FORMATS, refuseToReplaceInput } from "../io/output/target.ts";
import { openTable, withTables } from "../io/table.ts";
import { describeInputs, factsOf, findingsPaths, writeFindings } from "../scoring/findings-files.ts";
import { notesOn } from "../scoring/notes.ts";
import { localOptions, scoringOptions, severalTexts } from "../scoring/options.ts";
import { formatLike, type Prepared, prepare } from "../scoring/prepare.ts";
import { type RunResult, runToFile } from "../scoring/run.ts";
import { withFirstText } from "../scoring/text-columns.ts";

export const analyzeSchema = z.strictObject({
  output: required(
    path("folder", "where to write the scored rows, summary.json and report.html", { short: "o", incidental: true }),
  ),
  to: choice(OUTPUT_FORMATS, "the format of the scored rows (default: as the input)"),
  labels: path("file", "correct the shares with a labelled sample"),
  ...summaryOptions,
  seed,
  ...localOptions,
  ...scoringOptions,
  ...severalTexts,
});

export type AnalyzeOptions = z.infer<typeof analyzeSchema>;

/**
 * Scores the inputs, and writes the scored rows, `summary.json` and `report.html` into a folder.
 *
 * @example
 * const { shares, trend } = await analyze("posts.csv", { output: "out", emotions: true, by: ["product"] });
 */
export async function analyze(inputs: string | readonly string[], given: AnalyzeOptions): Promise<Summary> {
  const options = checkOptions(analyzeSchema, given);
  return withTables(inputs, withFirstText(options), async (tables) => {
    const kind = { format: options.to ?? formatLike(tables), gzip: false };
    const scoredPath = join(options.output, `scored.${kind.format}`);
    const read = [...tables.map(({ path }) => path), ...(options.labels ? [options.labels] : [])];
    for (const path of [scoredPath, ...findingsPaths(options.output)]) await refuseToReplaceInput(path, read);
    // A wrong path should fail before the scoring, not after it.
    if (options.labels) await openTable(options.labels);
    const job = await prepare(tables, kind, options, options.by ?? []);
    // The charts are slow to load, and the workers need not wait for that or for the hashes.
    const ready = Promise.all([describeInputs(tables, options.signal), import("../report/report.ts")]);
    // If the run fails first, that failure is the one to report.
    ready.catch(() => {});
    // Labels that do not fit these rows are refused while the rows that they do fit are still in place.
    const summary = await runToFile(job, scoredPath, kind, withFirstText(options), async (result, finished) => {
      options.onProgress?.({ stage: "Writing the report", done: 1, total: 1 });
      const [described] = await ready;
      const run = { inputs: described, command: rerunCommand("analyze", analyzeSchema, [inputs].flat(), options) };
      return summaryOf(job, result, run, finished, options);
    });
    await writeFindings(options.output, summary);
    return summary;
  });
}

async function summaryOf(
  { tables, plan, scorer }: Prepared,
  { totals, tally }: RunResult,
  run: Pick<RunFacts, "inputs" | "command">,
  scoredPath: string,
  options: AnalyzeOptions,
): Promise<Summary> {
  const { summarize } = await import("../findings/summary.ts");
  const { text, time, dateOrder = tables[0].layout.dateOrder, labels, seed = 1 } = withFirstText(options);
  const facts = {
    ...run,
    ...factsOf(plan, scorer.info),
    seed,
    notes: notesOn(tables, totals),
    escapedCells: totals.escapedCells,
  };
  const summary = summarize(tally as Tally, facts, options);
  if (labels === undefined) return summary;
  const { estimateForReport } = await import("../estimates/estimate.ts");
  // A position in the input may be another one in the scored file, but a name stays.
  const named = (asked?: string) => (asked && asked !== "none" ? tables[0].column(asked) : asked);
  const reading = { text: named(text), time: named(time), dateOrder, labels };
  return { ...summary, estimate: await estimateForReport(scoredPath, summary, reading) };
}
