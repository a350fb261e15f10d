// The map and the reduce as filters of JSON lines, for Spark and other cluster engines. See docs/spark.md.
import { once } from "node:events";
import { createInterface } from "node:readline";
import { InputError } from "../base/errors.ts";
import { readModelFile } from "../base/model-file.ts";
import type { SummaryOptions } from "../findings/options.ts";
import type { RunFacts } from "../findings/summary-format.ts";
import { Tallier, type Tally } from "../findings/tally.ts";
import { asBuffer, COMMA, cutBlocks, LF } from "../io/block.ts";
import { gather } from "../io/chunks.ts";
import { LineScanner } from "../io/formats/json/scanners.ts";
import { STANDARD_STREAM } from "../io/input.ts";
import { withTables } from "../io/table.ts";
import { factsOf } from "./findings-files.ts";
import { openMapper } from "./map.ts";
import { type JobOptions, tableOptions } from "./options.ts";
import type { Plan } from "./plan.ts";
import { prepare } from "./prepare.ts";
import { blockRowsFor, runToStream } from "./run.ts";
import { openScorer } from "./scorer.ts";
import { addTotals, noTotals, type Totals } from "./totals.ts";

const LIST_BYTES = 32_000;
const [LIST_START, LIST_END] = [Buffer.from("["), Buffer.from("]\n")];
const TALLY_VERSION = 2;
/** How a line of counts starts. No scored row does. */
export const TALLY_MARK = '{"tm_tally":';

export interface TallyLine extends Pick<RunFacts, "columns" | "model"> {
  tm_tally: typeof TALLY_VERSION;
  totals: Totals;
  tally: Tally;
}

export async function write(output: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(output)) await once(process.stdout, "drain");
}

export function mapByOptions(
  options: JobOptions & SummaryOptions & { tally?: boolean },
): Promise<TallyLine | undefined> {
  return withTables(STANDARD_STREAM, { ...tableOptions(options), format: "jsonl" }, async (tables) => {
    // An engine may hand out an empty split, which has no columns to find.
    if (!tables[0].detected.sample.length) return undefined;
    const settings = { threads: 1, ...options };
    const job = await prepare(
      tables,
      { format: "jsonl", gzip: false },
      settings,
      options.tally ? (options.by ?? []) : undefined,
    );
    const { totals, tally } = await runToStream(job, process.stdout, tableOptions(settings));
    return tally && { tm_tally: TALLY_VERSION, ...factsOf(job.plan, job.scorer.info), totals, tally };
  });
}

/** Joins lines of JSON into a few lines that each hold a list. Spark sets up a reader and a parser for every line. */
function asLists(lines: Buffer): Buffer {
  const parts: Buffer[] = [];
  for (let start = 0, end = 0; start < lines.length; start = end + 1) {
    end = lines.indexOf(LF, start);
    while (end - start < LIST_BYTES && end + 1 < lines.length) {
      lines[end] = COMMA;
      end = lines.indexOf(LF, end);
    }
    parts.push(LIST_START, lines.subarray(start, end), LIST_END);
  }
  return Buffer.concat(parts);
}

/** For Spark. Nothing is found from the rows, so every split of a job is read the same way. */
export async function mapByPlan(path: string): Promise<TallyLine> {
  const plan: Required<Plan> = readModelFile(path);
  const scorer = await openScorer({ ...plan.scorer, threads: 1 });
  const map = await openMapper(plan, scorer);
  const [tallier, totals] = [new Tallier(plan.tally), noTotals(scorer.info.classes)];
  for await (const block of cutBlocks(gather(process.stdin), new LineScanner(LF, true), blockRowsFor(scorer))) {
    const mapped = await map({ input: 0, block });
    await write(asLists(asBuffer(mapped.bytes)));
    addTotals(totals, mapped.totals);
    tallier.merge(mapped.tally as Tally);
  }
  return { tm_tally: TALLY_VERSION, ...factsOf(plan, scorer.info), totals, tally: tallier.snapshot() };
}

export async function merge(): Promise<TallyLine> {
  let sum: { first: TallyLine; tallier: Tallier; totals: Totals } | undefined;
  const jobOf = ({ tm_tally, model, tally }: TallyLine) => JSON.stringify([tm_tally, model.name, tally.spec]);
  for await (const line of createInterface(process.stdin)) {
    if (!line.startsWith(TALLY_MARK)) continue;
    const part: TallyLine = JSON.parse(line);
    if (part.tm_tally !== TALLY_VERSION)
      throw new InputError("These counts are from another version of Tonemill. Merge them with that one.");
    sum ??= { first: part, tallier: new Tallier(part.tally.spec), totals: noTotals(part.tally.spec.classes) };
    if (jobOf(part) !== jobOf(sum.first))
      throw new InputError("These counts were made with different models or options.");
    sum.tallier.merge(part.tally);
    addTotals(sum.totals, part.totals);
  }
  if (!sum)
    throw new InputError(
      (option) => `The input has no line of counts. Give the worker some rows, and ${option("tally", true)}.`,
    );
  return { ...sum.first, totals: sum.totals, tally: sum.tallier.snapshot() };
}
