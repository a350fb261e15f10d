// Linear SVMs and logistic regression. See docs/classical-models.md.
import * as z from "zod";
import { entryCount, multiplyDense, type SparseMatrix, takeRows } from "../../../../math/sparse.ts";
import type { Family } from "../../family.ts";
import { calibrationFolds, fitSharpness, rowWeights } from "../../fitting/calibration.ts";
import { lightPredictor, scorePerClass, toProbabilities } from "../../fitting/predictor.ts";
import { runJob } from "../../fitting/team.ts";
import { arrangeRows, joinPlanes, linearJob, tasksPerFit } from "./job.ts";
import type { Plane } from "./problem.ts";
import { addFirmness, type Firmness, rescaleForUpdate } from "./update.ts";

const settingsSchema = z
  .strictObject({
    loss: z.enum(["squared-hinge", "hinge", "logistic"]).default("squared-hinge"),
    penalty: z.enum(["l2", "l1"]).default("l2"),
    /** The weight of the loss against the penalty: higher fits the training rows more closely. */
    c: z.number().positive().default(1),
    /** When to stop. Each solver has its own measure and default. */
    tolerance: z.number().positive().optional(),
    maxEpochs: z.int().positive().default(1000),
    calibrate: z.boolean().default(true),
  })
  .refine(
    ({ loss, penalty }) => loss !== "hinge" || penalty === "l2",
    'the l1 penalty needs the loss "squared-hinge" or "logistic"',
  );

export type LinearSettings = z.output<typeof settingsSchema>;

interface LinearState extends Plane {
  classCount: number;
  sharpness: number;
  firmness: Firmness;
}

function classScores({ weights, bias }: Plane, matrix: SparseMatrix): Float32Array {
  return scorePerClass(multiplyDense(matrix, weights, bias.length, bias), bias.length);
}

export const family: Family<LinearSettings, LinearState> = {
  settings: settingsSchema,
  readsMatrix: true,
  native: false,
  incremental: true,
  multiLabel: false,
  wantsValidation: false,

  async fit(examples, given, { seed, threads, previous, onProgress }) {
    const { targets } = examples;
    const classCount = targets.classes.length;
    const matrix = examples.inputs.matrix();
    const settings: LinearSettings = previous ? { ...given, penalty: "l2" } : given;
    const update = previous && rescaleForUpdate(matrix, previous, previous.firmness);
    const folds = settings.calibrate ? calibrationFolds(examples, seed, Boolean(previous)) : [];
    const fits = [rowWeights(targets), ...folds.map((fold) => fold.weights)];
    const perFit = tasksPerFit(settings, classCount);
    const tasks = fits.length * perFit;
    const arranged = arrangeRows({ matrix: update?.matrix ?? matrix, labels: targets.labels, fits }, settings, seed);
    const solved = await runJob(
      linearJob,
      { ...arranged, settings, classCount, seed, start: update?.start },
      { threads, tasks, entries: entryCount(matrix) },
      (done) => onProgress?.({ stage: "Fitting the linear model", done, total: tasks }),
    );
    const planeOf = (fit: number) => {
      const plane = joinPlanes(solved.slice(fit * perFit, (fit + 1) * perFit));
      return update?.restore(plane) ?? plane;
    };
    const heldOutScores = folds.map(({ heldOut }, fold) => classScores(planeOf(fold + 1), takeRows(matrix, heldOut)));
    const sharpness = folds.length ? fitSharpness(targets, folds, heldOutScores) : (previous?.sharpness ?? 1);
    const firmness = addFirmness(previous?.firmness, matrix, fits[0], settings);
    return { state: { ...planeOf(0), classCount, sharpness, firmness } };
  },

  async open(state) {
    return lightPredictor((inputs) =>
      toProbabilities(classScores(state, inputs.matrix()), state.classCount, state.sharpness),
    );
  },
};
