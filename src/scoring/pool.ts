import { setImmediate } from "node:timers/promises";
import { Piscina } from "piscina";
import { InputError } from "../base/errors.ts";
import { packageFile } from "../base/package.ts";
import type { Mapper } from "./map.ts";
import type { Plan } from "./plan.ts";
import type { Reply } from "./score.worker.ts";
import { usesOnlyBuiltIn } from "./scorer.ts";

/** Enough to keep a worker busy while the main thread maps a block of its own. */
const QUEUED_PER_WORKER = 3;

export interface Pool {
  map: Mapper;
  close(): Promise<void>;
}

/** The main thread is one of the `threads`: it maps a block whenever the workers have enough. */
export function openPool(plan: Plan, threads: number, mapHere: Mapper): Pool {
  const workers = threads - 1;
  const piscina = new Piscina({
    // The first is one file, which starts sooner. See scripts/build-command.mjs.
    filename: packageFile(usesOnlyBuiltIn(plan) ? "dist/score.worker.cjs" : "dist/score.worker.js"),
    workerData: plan,
    minThreads: workers,
    maxThreads: workers,
    concurrentTasksPerWorker: QUEUED_PER_WORKER,
    recordTiming: false,
    // The caller's own flags, such as --input-type, may not suit a worker.
    execArgv: [],
  });
  let queued = 0;
  let failure: unknown;
  piscina.on("error", (error) => {
    failure ??= error;
  });
  // One at a time, with a turn of the event loop between, so that replies are seen before each choice.
  let turn: Promise<unknown> = Promise.resolve();

  const mapThere: Mapper = async (task) => {
    queued++;
    let reply: Reply;
    try {
      if (failure) throw failure;
      const { bytes, offsets, lines } = task.block;
      reply = await piscina.run(task, { transferList: [bytes.buffer, offsets.buffer, lines.buffer] });
    } catch (error) {
      const reason = (error as Error).message;
      throw new Error(`A worker thread died (${reason}). If memory is short, try fewer threads.`, { cause: error });
    } finally {
      queued--;
    }
    if ("inputError" in reply) throw new InputError(reply.inputError.parts, reply.inputError);
    return reply;
  };

  return {
    async map(task) {
      turn = turn.then(() => setImmediate());
      await turn;
      return queued < workers * QUEUED_PER_WORKER ? mapThere(task) : mapHere(task);
    },
    close: () => piscina.destroy(),
  };
}
