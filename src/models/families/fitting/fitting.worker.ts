import { parentPort, workerData } from "node:worker_threads";
import { boostedTreeJob } from "../classical/boosted/job.ts";
import { forestJob } from "../classical/forest/job.ts";
import { linearJob } from "../classical/linear/job.ts";
import { type Batch, claimTask } from "./worker-pool.ts";

const job = [boostedTreeJob, forestJob, linearJob].find(({ name }) => name === workerData.name);
if (!job) throw new Error(`No fitting job is named ${workerData.name}.`);
const perform = job.prepare(workerData.input);

parentPort?.on("message", (batch: Batch) => {
  for (let task = claimTask(batch); task < batch.end; task = claimTask(batch)) {
    parentPort?.postMessage([task, perform(task)]);
  }
});
