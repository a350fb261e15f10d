import type * as z from "zod";
import type { Rows } from "../../../../tensor/batches.ts";
import { type Network, trainClassifier } from "../../../../tensor/classifier.ts";
import type { Trained } from "../../../../tensor/train.ts";
import type { Weights } from "../../../../tensor/weights.ts";
import type { Examples, FitOptions, Inputs } from "../../family.ts";
import { loopOptions } from "../checkpoint.ts";
import type { training } from "./settings.ts";

/** Trains a network by a recipe's settings, going on from an earlier fit if there is one. */
export async function fitNetwork(
  network: Network,
  rowsOf: (inputs: Inputs) => Promise<Rows>,
  examples: Examples,
  settings: z.output<z.ZodObject<typeof training>>,
  options: FitOptions<{ weights: Weights }>,
): Promise<Trained> {
  const { previous, validation } = options;
  const { epochs, patience, batchSize, optimizer: name, learningRate, clipNorm } = settings;
  const labelled = async ({ inputs, targets }: Examples) => ({ rows: await rowsOf(inputs), targets });
  return trainClassifier(
    network,
    { training: await labelled(examples), validation: validation && (await labelled(validation)) },
    {
      ...loopOptions(examples, settings, options),
      weights: structuredClone(previous?.weights),
      epochs,
      patience,
      batchSize,
      optimizer: { name, learningRate, clipNorm },
    },
  );
}
