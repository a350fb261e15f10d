import { checkpointAt, fingerprintOf } from "../../../base/checkpoint.ts";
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
  const { load, save } = checkpointAt<TrainingState>(path, fingerprintOf({ settings, seed, targets }, inputs.texts));
  return { ...passed, checkpoint: { load, save: async (state) => save(state) } };
}
