import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { writeWhole } from "../base/whole-file.ts";
import type { SummaryOptions } from "../findings/summary.ts";
import type { RunFacts, Summary } from "../findings/summary-format.ts";
import type { Tally } from "../findings/tally.ts";
import { type OutputFormat, refuseToReplaceInput, writeFailure } from "../io/output.ts";
import { inputName, openTable, type Table, withTables } from "../io/table.ts";
import type { ModelInfo } from "../models/contract.ts";
import { notesOn } from "./notes.ts";
import type { ScoringOptions } from "./options.ts";
import type { Plan } from "./plan.ts";
import { formatLike, type Prepared, prepare } from "./prepare.ts";
import { rerunCommand } from "./rerun-command.ts";
import { type RunResult, runToFile } from "./run.ts";

export interface AnalyzeOptions extends ScoringOptions, SummaryOptions {
  /** The folder for `scored.*`, `summary.json` and `report.html`. */
  output: string;
  /** The format of the scored rows. The default is the inputs' own. */
  to?: OutputFormat;
  /** Columns whose groups the report compares. */
  by?: string[];
  /** A labelled sample of an earlier run's rows, with which the report corrects its shares. */
  labels?: string;
  seed?: number;
}

/**
 * Scores the inputs, and writes the scored rows, `summary.json` and `report.html` into a folder.
 *
 * @example
 * const { shares, trend } = await analyze("posts.csv", { output: "out", emotions: true, by: ["product"] });
 */
export async function analyze(inputs: string | readonly string[], options: AnalyzeOptions): Promise<Summary> {
  return withTables(inputs, options, async (tables) => {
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
    const summary = await runToFile(job, scoredPath, kind, options, async (result, finished) => {
      options.onProgress?.({ stage: "Writing the report", done: 1, total: 1 });
      const [described] = await ready;
      const run = { inputs: described, command: rerunCommand("analyze", [inputs].flat(), options) };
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
  const { text, time, dateOrder = tables[0].layout.dateOrder, labels, seed = 1 } = options;
  const facts = {
    ...run,
    ...factsOf(plan, scorer.info),
    seed,
    notes: notesOn(tables, totals),
    escapedCells: totals.escapedCells,
  };
  const summary = summarize(tally as Tally, facts, options);
  if (labels === undefined) return summary;
  const { estimateForReport } = await import("../findings/labelling/estimate.ts");
  // A position in the input may be another one in the scored file, but a name stays.
  const named = (asked?: string) => (asked && asked !== "none" ? tables[0].column(asked) : asked);
  const reading = { text: named(text), time: named(time), dateOrder, labels };
  return { ...summary, estimate: await estimateForReport(scoredPath, summary, reading) };
}

export function findingsPaths(folder: string): string[] {
  return [join(folder, "summary.json"), join(folder, "report.html")];
}

/** Writes `summary.json` and `report.html`. */
export async function writeFindings(folder: string, summary: Summary): Promise<void> {
  const [summaryPath, reportPath] = findingsPaths(folder);
  const { renderReport } = await import("../report/report.ts");
  const report = await renderReport(summary);
  try {
    await writeWhole(summaryPath, `${JSON.stringify(summary, null, 2)}\n`);
    await writeWhole(reportPath, report);
  } catch (error) {
    throw writeFailure(folder, error);
  }
}

export function factsOf({ inputs }: Plan, { name, output, card }: ModelInfo): Pick<RunFacts, "columns" | "model"> {
  const { text, time, place, country, lat } = inputs[0].layout.roles;
  const columns = { text: text?.join(", "), time: time?.join(", "), place: (place ?? country ?? lat)?.join(", ") };
  return { columns, model: { name, output, card } };
}

export async function describeInputs(tables: Table[], signal?: AbortSignal): Promise<RunFacts["inputs"]> {
  const described = [];
  for (const { path, source } of tables) {
    const hash = source.size === undefined ? undefined : createHash("sha256");
    if (hash) await pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), hash, { signal });
    described.push({ name: basename(inputName(path)), sha256: hash?.digest("hex") });
  }
  return described;
}
