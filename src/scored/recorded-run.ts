import { readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { DATE_ORDERS, type ReadOptions } from "../io/options.ts";

export type RecordedRun = Pick<ReadOptions, "text" | "time" | "timeZone" | "dateOrder"> & {
  /** Without its folder. */
  model?: string;
};

/** What the summary beside a file that `analyze` wrote says of that run, so that nobody has to remember it. */
export async function recordedRun(scored: unknown): Promise<RecordedRun> {
  if (typeof scored !== "string" || !/^scored\.\w+$/.test(basename(scored))) return {};
  try {
    const { run, trend } = JSON.parse(await readFile(join(dirname(scored), "summary.json"), "utf8"));
    const [, quoted, bare] = / --model (?:'([^']+)'|(\S+))/.exec(run.command) ?? [];
    return {
      text: run.columns.text,
      time: run.columns.time,
      timeZone: trend?.zone,
      dateOrder: DATE_ORDERS.find((order) => run.command.includes(` --date-order ${order}`)),
      model: quoted ?? bare,
    };
  } catch {
    return {};
  }
}
