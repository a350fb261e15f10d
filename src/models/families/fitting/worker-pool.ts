// Spreads a fit's numbered tasks over threads. The calling thread works too, and each thread claims the next task
// from a shared counter, so a worker's start-up delays nothing.
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { packageFile } from "../../../base/package.ts";

/** A task's result must depend only on the input and the task's number, never on which thread ran it. */
export interface Job<Input, Result> {
  /** How fitting.worker.ts finds it. */
  name: string;
  prepare(input: Input): (task: number) => Result;
}

export interface Batch {
  /** The next unclaimed task, in shared memory. */
  counter: Int32Array;
  end: number;
}

/** With fewer matrix entries than this, a fit is over before a worker has started. */
const FEWEST_ENTRIES_FOR_THREADS = 100_000;

export const claimTask = ({ counter }: Batch) => Atomics.add(counter, 0, 1);

/** A copy whose typed arrays lie in shared memory, so that workers read them in place. */
function shared<T>(value: T): T {
  if (ArrayBuffer.isView(value)) {
    const memory = new SharedArrayBuffer(value.byteLength);
    new Uint8Array(memory).set(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    return Reflect.construct(value.constructor, [memory]);
  }
  if (Array.isArray(value)) return value.map(shared) as T;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, shared(inner)])) as T;
}

export interface PoolSize {
  threads: number;
  /** The most tasks in one call of `run`. */
  tasks: number;
  /** The size of the input matrix. */
  entries: number;
}

export class WorkerPool<Input, Result> {
  /** The input as every thread sees it. Write to this one between runs. */
  readonly input: Input;
  private readonly workers: Worker[];
  private readonly perform: (task: number) => Result;
  private readonly arrived = new Map<number, Result>();
  private failure?: Error;
  private wake = () => {};
  private nextTask = 0;

  constructor(job: Job<Input, Result>, input: Input, { threads, tasks, entries }: PoolSize) {
    const helpers = entries < FEWEST_ENTRIES_FOR_THREADS ? 0 : Math.min(threads, tasks) - 1;
    this.input = helpers > 0 ? shared(input) : input;
    this.workers = Array.from({ length: helpers }, () =>
      new Worker(packageFile("dist/fitting.worker.js"), {
        workerData: { name: job.name, input: this.input },
        execArgv: [],
      })
        .on("message", ([task, result]: [number, Result]) => {
          this.arrived.set(task, result);
          this.wake();
        })
        .on("error", (error) => {
          this.failure = error;
          this.wake();
        }),
    );
    this.perform = job.prepare(this.input);
  }

  /** Runs the next `count` tasks, whose numbers go on from the last call. Results come in task order. */
  async run(count: number, onDone?: (done: number) => void): Promise<Result[]> {
    const first = this.nextTask;
    this.nextTask += count;
    const batch = { counter: new Int32Array(new SharedArrayBuffer(4)).fill(first), end: this.nextTask };
    for (const worker of this.workers) worker.postMessage(batch);
    while (this.arrived.size < count) {
      if (this.failure) throw this.failure;
      const task = claimTask(batch);
      if (task < batch.end) {
        this.arrived.set(task, this.perform(task));
        await setImmediate();
      } else {
        await new Promise<void>((resolve) => {
          this.wake = resolve;
        });
      }
      onDone?.(this.arrived.size);
    }
    const results = [...this.arrived].sort(([a], [b]) => a - b).map(([, result]) => result);
    this.arrived.clear();
    return results;
  }

  async close(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }
}

/** Runs all of a job's tasks at once. */
export async function runJob<Input, Result>(
  job: Job<Input, Result>,
  input: Input,
  size: PoolSize,
  onDone?: (done: number) => void,
): Promise<Result[]> {
  const pool = new WorkerPool(job, input, size);
  return pool.run(size.tasks, onDone).finally(() => pool.close());
}
