import type { Command } from "commander";
import { type WorkerOptions, worker, workerSchema } from "../../commands/worker.ts";
import { addFlags } from "../flags.ts";

export function define(command: Command): void {
  addFlags(command, workerSchema, { json: false }).action((options: WorkerOptions) => worker(options));
}
