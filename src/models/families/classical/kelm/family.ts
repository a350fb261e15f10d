// Kernel extreme learning machines. See docs/neural-networks.md.

import * as z from "zod";
import { InputError } from "../../../../base/errors.ts";
import { Random } from "../../../../math/random.ts";
import { takeRows } from "../../../../math/sparse.ts";
import { matrixOf, repeatable } from "../../../../tensor/matrices.ts";
import type { RunOptions } from "../../../options.ts";
import type { Examples, Family } from "../../family.ts";
import { type Calibrated, fitInverseTemperature, rowWeights } from "../../fitting/calibration.ts";
import { toProbabilities } from "../../fitting/predictor.ts";
import { totalVariance } from "./kernel.ts";
import { fitExact, fitNystrom, type Machine, openMachine } from "./machine.ts";

/** A system this large takes 800 MB and a minute or two. */
const MOST_CENTRES = 10_000;

export const kelmSettingsSchema = z.strictObject({
  /** Higher fits the training rows more closely. */
  c: z.number().positive().max(1e6).default(1),
  /** How quickly similarity falls with distance, in units of one over the features' total variance. */
  gamma: z.number().positive().default(0.5),
  /** The most rows that are solved exactly. */
  exactRows: z.int().min(0).max(MOST_CENTRES).default(4000),
  /** How many rows stand in for all of a larger set. */
  landmarks: z.int().min(1).max(MOST_CENTRES).default(1000),
});

type KelmSettings = z.output<typeof kelmSettingsSchema>;

interface KelmState extends Machine, Calibrated {}

/** Fits one output per class: 1 for a row's own class, and -1 for the others. */
export async function fitMachine(examples: Examples, settings: KelmSettings, options: RunOptions & { seed: number }) {
  const { targets } = examples;
  const matrix = examples.inputs.matrix();
  const width = targets.classes.length;
  const wanted = new Float32Array(matrix.rows * width).fill(-1);
  for (const [row, label] of targets.labels.entries()) wanted[row * width + label] = 1;
  const variance = totalVariance(matrix);
  const gamma = settings.gamma / (variance > 1e-12 ? variance : 1);
  const problem = { matrix, wanted: matrixOf(wanted, width), rowWeights: rowWeights(targets), gamma, c: settings.c };
  try {
    if (matrix.rows <= settings.exactRows) return await fitExact(problem, options);
    const landmarks = new Random(options.seed).permutation(matrix.rows).subarray(0, settings.landmarks);
    return await fitNystrom(problem, takeRows(matrix, landmarks), options);
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    throw new InputError('The kernel machine cannot be solved. Lower "c", or give the features "scale": "standard".', {
      cause,
    });
  }
}

async function inverseTemperatureOn(
  { inputs, targets }: Examples,
  machine: Machine,
  options: RunOptions,
): Promise<number> {
  const { run, release } = await openMachine(machine, repeatable(options));
  const scores = await run(inputs.matrix()).finally(release);
  const heldOut = targets.labels.map((_, row) => row);
  return fitInverseTemperature(targets, [{ heldOut, weights: rowWeights(targets) }], [scores]);
}

export const family: Family<KelmSettings, KelmState> = {
  settings: kelmSettingsSchema,
  readsMatrix: true,
  native: true,
  incremental: false,
  multiLabel: false,
  wantsValidation: true,

  async fit(examples, settings, options) {
    const machine = await fitMachine(examples, settings, options);
    const inverseTemperature = options.validation
      ? await inverseTemperatureOn(options.validation, machine, options)
      : 1;
    return { state: { ...machine, inverseTemperature } };
  },

  async open(state, options) {
    const { run } = await openMachine(state, options);
    const classCount = state.coefficients.length / state.centres.rows;
    return {
      predict: async (inputs) => toProbabilities(await run(inputs.matrix()), classCount, state.inverseTemperature),
    };
  },
};
