import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { InputError } from "../../../base/errors.ts";
import { encodeModelFile, readModelFile } from "../../../base/model-file.ts";
import { writeWhole } from "../../../base/whole-file.ts";
import type { TrainingState, TrainOptions } from "../../../tensor/train.ts";
import type { FitOptions } from "../family.ts";

type LoopOptions = Pick<TrainOptions, "seed" | "threads" | "device" | "onProgress" | "shouldStop" | "checkpoint">;

/** What a family's `fit` passes on to the training loop. A checkpoint continues only the run that saved it. */
export function loopOptions(
  { inputs, targets }: { inputs: { texts: readonly string[] }; targets: unknown },
  settings: unknown,
  options: FitOptions,
): LoopOptions {
  const { seed, threads, device, onProgress, shouldStop, checkpoint: path } = options;
  const passed = { seed, threads, device, onProgress, shouldStop };
  if (!path) return passed;
  const hash = createHash("sha256").update(encodeModelFile({ settings, seed, targets }));
  for (const text of inputs.texts) hash.update(`${text}\0`);
  const run = hash.digest("hex");
  const load = () => {
    if (!existsSync(path)) return undefined;
    const saved = readModelFile<{ run: string; state: TrainingState }>(path);
    if (saved.run === run) return saved.state;
    throw new InputError(
      `The checkpoint ${path} is from a run with other rows, settings or seed. Repeat that run, or delete the file to start afresh.`,
    );
  };
  return { ...passed, checkpoint: { load, save: (state) => writeWhole(path, encodeModelFile({ run, state })) } };
}
