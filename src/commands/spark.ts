// `analyze` on Apache Spark. Spark splits, schedules, retries and commits; each task pipes its rows through a worker.
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import * as z from "zod/mini";
import { InputError } from "../base/errors.ts";
import { checkOptions, force, forShell, path, required } from "../base/options.ts";
import { rerunCommand } from "../base/rerun-command.ts";
import { Replacement } from "../base/whole-file.ts";
import { summaryOptions } from "../findings/options.ts";
import { summarize } from "../findings/summary.ts";
import type { Summary } from "../findings/summary-format.ts";
import { withTables } from "../io/table.ts";
import { addedTypes } from "../scoring/added-columns.ts";
import { describeInputs, factsOf, undatedIn, withFindingsFolder, writeFindings } from "../scoring/findings-files.ts";
import { TALLY_MARK, type TallyLine } from "../scoring/line-worker.ts";
import { notesOn } from "../scoring/notes.ts";
import { scoringOptions, severalTexts, tableOptions } from "../scoring/options.ts";
import { type Prepared, prepare } from "../scoring/prepare.ts";
import { bundle } from "../scoring/spark/bundle.ts";
import { directSource, evenSplits, isAddress, localPattern, probe, stage, stagedPlan } from "../scoring/spark/input.ts";
import { findSpark, runSql, sparkArguments } from "../scoring/spark/launch.ts";
import { clusterOptions } from "../scoring/spark/options.ts";
import { refuseOthersFiles, reportFolder } from "../scoring/spark/output.ts";
import { jobSql, probeSql, type SparkColumn, type SparkSource, sparkType } from "../scoring/spark/sql.ts";
import { themeOptions } from "../themes/options.ts";
import { themeLearner } from "./theme-step.ts";

export const sparkSchema = z.strictObject({
  output: required(
    path("folder", "a folder or address for scored/, summary.json and report.html", { short: "o", incidental: true }),
  ),
  reportTo: path("folder", "for summary.json and report.html when the output is an address", { incidental: true }),
  ...clusterOptions,
  force,
  ...themeOptions,
  ...summaryOptions,
  ...scoringOptions,
  ...severalTexts,
});

export type SparkOptions = z.infer<typeof sparkSchema>;

const AS_PARQUET = { format: "parquet", gzip: false } as const;

/**
 * Runs `analyze` on a Spark cluster, and writes the scored rows as Parquet.
 *
 * @example
 * await spark("hdfs:///posts", { output: "hdfs:///scored", reportTo: "out", master: "yarn" });
 */
export async function spark(inputs: string | readonly string[], given: SparkOptions): Promise<Summary> {
  const options = checkOptions(sparkSchema, given);
  const { output, force, model, emotions, aspects, themes } = options;
  const paths = [inputs].flat();
  const reportTo = reportFolder(paths, options);
  if (!force && !isAddress(output)) await refuseOthersFiles(join(output, "scored"));
  findSpark();
  const direct = await directSource(paths, tableOptions(options));
  const needsOrder = (["dedupe", "themes", "themeCount"] as const).find((name) => options[name]);
  if (direct && needsOrder) {
    throw new InputError(
      (option) =>
        `${option(needsOrder)} must see every row first, which Spark's own readers do not allow. Leave it out, or give CSV or JSON Lines by a plain path.`,
      { option: needsOrder },
    );
  }
  return withFindingsFolder(reportTo, { force, reads: [...paths, model, emotions, aspects, themes] }, async () => {
    const scratch = await mkdtemp(join(tmpdir(), "tonemill-spark-"));
    let work = scratch;
    try {
      // The executors must reach it, and its rows must be on the output's disk to be moved into place.
      const near = isAddress(output) ? reportTo : output;
      await mkdir(near, { recursive: true });
      work = await mkdtemp(join(near, "spark-work-"));
      const summary = await runJob(paths, direct, { scratch, work }, options);
      await mkdir(join(work, "scored"), { recursive: true });
      await Replacement.run(async (alongside) => {
        await writeFindings(reportTo, summary, { alongside });
        if (!isAddress(output)) alongside.move(join(work, "scored"), join(output, "scored"));
      });
      return summary;
    } finally {
      for (const folder of [scratch, work]) await rm(folder, { recursive: true, force: true });
    }
  });
}

async function runJob(
  paths: string[],
  direct: SparkSource | undefined,
  { scratch, work }: { scratch: string; work: string },
  options: SparkOptions,
): Promise<Summary> {
  const step = (stage: string) => options.onProgress?.({ stage, done: 0, total: 1 });
  const probed = direct && (await probe(direct, scratch, options));
  const asProbed = probed && { format: "jsonl" as const, delimiter: undefined, encoding: undefined };
  return withTables(probed?.sample ?? paths, { ...tableOptions(options), ...asProbed }, async (tables) => {
    if (direct && tables[0].detected.paged)
      throw new InputError("Spark needs one post a line, and these are pages of posts.");
    const job = await prepare(tables, AS_PARQUET, options, options.by ?? [], themeLearner(options));
    const plan = direct ? job.plan : stagedPlan(job);
    const staged = join(work, "input.jsonl");
    const [problems, inputs] = direct
      ? [[], [{ name: basename(paths[0]) }]]
      : await Promise.all([stage(job, staged, options), describeInputs(tables, options.signal)]);
    const cluster = direct ? options : { ...options, conf: { ...(await evenSplits(staged)), ...options.conf } };
    step("Packing Node and the model");
    const archive = await bundle(scratch, plan, job.scorer, options.node);
    step("Running on Spark");
    const sql = sqlOf(direct ?? stagedSource(work), columnsOf(job, probed?.columns), work, options.output);
    const printed = (await runSql(sql, scratch, cluster, archive)).find((line) => line.startsWith(TALLY_MARK));
    if (!printed) throw new Error("Spark ended without the sum of the counts. Set TONEMILL_DEBUG=1 to see its log.");
    const { totals, tally }: TallyLine = JSON.parse(printed);
    const run = {
      inputs,
      ...factsOf(plan, job.scorer.info),
      command: rerunCommand("spark", sparkSchema, paths, options),
      seed: 1,
      // A worker knows only its own part of a file, and so not the lines of its rows.
      notes: notesOn(tables, { ...totals, problems }, undatedIn(totals, tally)),
      escapedCells: 0,
    };
    return summarize(tally, run, options, job.themes);
  });
}

/**
 * The command and the SQL that `spark` would run. It needs no Spark, and writes nothing.
 *
 * @example
 * console.log(await describeSparkJob("posts.csv", { output: "out", master: "yarn" }));
 */
export async function describeSparkJob(inputs: string | readonly string[], given: SparkOptions): Promise<string> {
  const options = checkOptions(sparkSchema, given);
  const paths = [inputs].flat();
  const work = join(isAddress(options.output) ? reportFolder(paths, options) : options.output, "spark-work");
  const command = ["spark-sql", ...sparkArguments(options, "job.sql", "tonemill.tar")].map(forShell).join(" ");
  const direct = await directSource(paths, tableOptions(options));
  if (direct) {
    const job = sqlOf(direct, [["COLUMNS", "as found above"]], work, options.output);
    return `${command}\n\n-- A first job finds the columns.\n${probeSql(direct)}\n-- job.sql\n${job}`;
  }
  const job = await withTables(paths, tableOptions(options), (tables) =>
    prepare(tables, AS_PARQUET, options, options.by ?? []),
  );
  return `${command}\n\n-- job.sql\n${sqlOf(stagedSource(work), columnsOf(job), work, options.output)}`;
}

function stagedSource(work: string): SparkSource {
  return { reader: "text", options: { path: localPattern(join(work, "input.jsonl")) } };
}

/** `own` are the input's columns as Spark found them, if it reads the input itself. */
function columnsOf({ plan, scorer, packing }: Prepared, own?: SparkColumn[]): SparkColumn[] {
  const types = own ? addedTypes(plan, scorer.info) : packing.types;
  const kept = own?.filter(([name]) => plan.style.drop === undefined || !new RegExp(plan.style.drop).test(name)) ?? [];
  return [...kept, ...types.map(([name, type]): SparkColumn => [name, sparkType(type)])];
}

function sqlOf(source: SparkSource, columns: SparkColumn[], work: string, output: string): string {
  const folder = isAddress(output) ? output.replace(/\/$/, "") : `file:${resolve(work)}`;
  return jobSql(source, columns, `${folder}/scored`, `${folder}/counts`);
}
