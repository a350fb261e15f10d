// Slow training saves as it goes, in a folder beside the model, which is removed once the model is written.
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../base/errors.ts";

export interface Checkpoints {
  /** The stem of every checkpoint's path. */
  checkpoint?: string;
  remove(): Promise<void>;
}

export async function openCheckpoints(
  { output, resume }: { output?: string; resume?: boolean },
  note: (message: string) => void,
): Promise<Checkpoints> {
  if (resume && !output) throw new InputError("Resuming needs the output that the interrupted run was given.");
  if (!output) return { remove: async () => {} };
  const folder = `${output}.checkpoints`;
  const remove = () => rm(folder, { recursive: true, force: true });
  const found = existsSync(folder);
  if (resume)
    note(found ? `Resuming from ${folder}.` : `There is no ${folder} to resume from, so training starts afresh.`);
  else if (found) {
    note("Starting afresh. To continue an interrupted run instead, add --resume.");
    await remove();
  }
  return { checkpoint: join(folder, "fit"), remove };
}
