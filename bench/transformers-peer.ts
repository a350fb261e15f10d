import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pythonWith } from "../scripts/python.ts";
import { packageFile } from "../src/base/package.ts";
import { type Bench, timeProcess } from "./harness.ts";

export const THREADS = 2;
export const SST2 = "hf:distilbert/distilbert-base-uncased-finetuned-sst-2-english";

/** The seconds that Python's transformers spends on the work itself, and in the whole process. */
export function timePeer(bench: Bench, job: string, model: string, data: { texts: string[]; labels: number[] }) {
  const path = join(bench.scratch, "transformers-peer.json");
  writeFileSync(path, JSON.stringify(data));
  const script = packageFile("bench/peers/transformers_peer.py");
  const command = [pythonWith("torch", "transformers"), script, job, model.replace("hf:", ""), path, `${THREADS}`];
  const { stdout, seconds } = timeProcess(bench, command);
  return { work: Number(stdout), whole: seconds };
}

/** The median seconds of work done in this process. */
export async function timeWork(bench: Bench, work: () => Promise<unknown>): Promise<number> {
  const runs = [];
  for (let run = 0; run < bench.repeats; run++) {
    const started = performance.now();
    await work();
    runs.push((performance.now() - started) / 1000);
  }
  return runs.sort((a, b) => a - b)[(runs.length - 1) >> 1];
}
