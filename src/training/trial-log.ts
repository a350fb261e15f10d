// The trials of a search so far, saved after each so that an interrupted search can go on.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { InputError } from "../base/errors.ts";
import { encodeModelFile, readModelFile } from "../base/model-file.ts";
import { writeWhole } from "../base/whole-file.ts";
import type { Dataset } from "../models/families/dataset.ts";
import type { RecipeTrial } from "./trial.ts";

export interface TrialLog {
  trials: RecipeTrial[];
  add(trial: RecipeTrial): Promise<void>;
}

/** With no `path` the log lives in memory. A file continues only the search that wrote it, which `plan` describes. */
export function openTrialLog(path: string | undefined, data: Dataset, plan: unknown): TrialLog {
  const hash = createHash("sha256").update(encodeModelFile({ plan, targets: data.targets }));
  if (path) for (const text of data.texts) hash.update(`${text}\0`);
  const run = hash.digest("hex");
  const saved =
    path && existsSync(path) ? readModelFile<{ run: string; trials: RecipeTrial[] }>(path) : { run, trials: [] };
  if (saved.run !== run) {
    throw new InputError(
      `The trials in ${path} are from a search with other rows, settings, budget or seed. Repeat that command, or leave out --resume to start afresh.`,
    );
  }
  return {
    trials: saved.trials,
    async add(trial) {
      saved.trials.push(trial);
      if (path) await writeWhole(path, encodeModelFile(saved));
    },
  };
}
