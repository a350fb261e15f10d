// Slow training saves as it goes, in a folder beside the model. Those files are removed once the model is written.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { removeCheckpoints } from "../base/checkpoint.ts";
import { InputError } from "../base/errors.ts";
import type { Note } from "./outputs.ts";

export interface Checkpoints {
  /** The stem of every checkpoint's path. */
  checkpoint?: string;
  remove(): Promise<unknown>;
}

/** The options of one fit among several: each needs a checkpoint of its own. */
export function forPart<Options extends { checkpoint?: string }>(options: Options, part: string): Options {
  return { ...options, checkpoint: options.checkpoint && `${options.checkpoint}.${part}` };
}

export async function openCheckpoints(
  { output, resume }: { output?: string; resume?: boolean },
  note: Note,
): Promise<Checkpoints> {
  if (resume && !output) {
    throw new InputError((option) => `${option("resume")} needs the ${option("output")} of the interrupted run.`, {
      code: "missing_option",
      option: "output",
    });
  }
  if (!output) return { remove: async () => {} };
  const folder = `${output}.checkpoints`;
  const remove = () => removeCheckpoints(folder);
  if (resume) {
    note(
      existsSync(folder)
        ? `Resuming from ${folder}.`
        : `There is no ${folder} to resume from, so training starts afresh.`,
    );
  } else if (await remove()) note("Starting afresh, since the interrupted run was not asked to resume.");
  return { checkpoint: join(folder, "fit"), remove };
}
