import { existsSync } from "node:fs";
import { join } from "node:path";
import { encodeModelFile, readModelFile } from "../../src/base/model-file.ts";
import type { OnProgress } from "../../src/base/progress.ts";
import { writeWhole } from "../../src/base/whole-file.ts";
import { DEV_CACHE } from "../python.ts";

const LOG_EVERY_MS = 60_000;

export const stepFile = (name: string) => join(DEV_CACHE, "models", `${name}.tm`);

/** Keeps a slow step's result, so that a rebuild picks up where it stopped. Delete the file to redo the step. */
export async function keptStep<Result>(name: string, make: () => Promise<Result>): Promise<Result> {
  const path = stepFile(name);
  if (!existsSync(path)) await writeWhole(path, encodeModelFile(await make()));
  return readModelFile(path);
}

export function logProgress(step: string): OnProgress {
  let loggedAt = 0;
  return ({ stage, done, total, detail = "" }) => {
    if (Date.now() - loggedAt < LOG_EVERY_MS) return;
    loggedAt = Date.now();
    console.error(`${step}: ${stage} ${done} of ${total} ${detail}`);
  };
}
