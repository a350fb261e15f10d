// Runs a fit's tasks on Spark. Their inputs and results pass through a folder that the executors share with this machine.
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { encodeModelFile, readModelFile } from "../base/model-file.ts";
import type { OptionsOf } from "../base/options.ts";
import type { OnProgress } from "../base/progress.ts";
import { writeWhole } from "../base/whole-file.ts";
import type { ClusterJob, TaskRunner } from "../models/families/fitting/tasks.ts";
import { mapJob } from "../models/families/hybrid/rmdl/mapper.ts";
import { memberJob } from "../models/families/hybrid/rmdl/reducer.ts";
import type { RunOptions } from "../models/options.ts";
import { bundle } from "../scoring/spark/bundle.ts";
import { findSpark, runSql } from "../scoring/spark/launch.ts";
import type { clusterOptions } from "../scoring/spark/options.ts";
import { tasksSql } from "../scoring/spark/sql.ts";

const JOBS: ClusterJob[] = [mapJob, memberJob];

interface Shared extends Pick<RunOptions, "precision"> {
  job: string;
  shared: never;
}

type Options = OptionsOf<typeof clusterOptions> & Pick<RunOptions, "precision"> & { onProgress?: OnProgress };

/** The shared folder is made beside `output`. */
export function runningOnSpark(output: string | undefined, options: Options): TaskRunner {
  findSpark();
  const parent = resolve(dirname(output ?? "."));
  return async <Result>({ name }: ClusterJob, shared: unknown, inputs: readonly unknown[]) => {
    options.onProgress?.({ stage: `Running ${inputs.length} ${name} tasks on Spark`, done: 0, total: 1 });
    await mkdir(parent, { recursive: true });
    const [scratch, work] = [
      await mkdtemp(join(tmpdir(), "tonemill-spark-")),
      await mkdtemp(join(parent, "spark-work-")),
    ];
    const stem = join(work, "task-");
    try {
      await writeFile(join(work, "shared"), encodeModelFile({ job: name, shared, precision: options.precision }));
      for (const [at, input] of inputs.entries()) await writeFile(`${stem}${at}`, encodeModelFile(input));
      await runSql(
        tasksSql(stem, inputs.length),
        scratch,
        options,
        await bundle(scratch, undefined, undefined, options.node),
      );
      return inputs.map((_, at) => readModelFile<Result>(`${stem}${at}.result`));
    } finally {
      for (const folder of [scratch, work]) await rm(folder, { recursive: true, force: true });
    }
  };
}

/** On an executor: performs each task whose path comes on standard input. Spark gives a task one core. */
export async function performTasks(): Promise<void> {
  for (const path of (await text(process.stdin)).split("\n").filter(Boolean)) {
    const { job, shared, precision } = readModelFile<Shared>(join(dirname(path), "shared"));
    const perform = await (JOBS.find(({ name }) => name === job) as ClusterJob).open(shared, { precision, threads: 1 });
    await writeWhole(`${path}.result`, encodeModelFile(await perform(readModelFile<never>(path))));
  }
}
