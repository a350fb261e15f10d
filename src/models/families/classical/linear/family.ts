// Linear SVMs and logistic regression. See docs/classical-models.md.
import { entryCount, multiplyDense, type SparseMatrix, takeRows } from "../../../../math/sparse.ts";
import type { Family } from "../../family.ts";
import { type Calibrated, calibrationFolds, fitInverseTemperature, rowWeights } from "../../fitting/calibration.ts";
import { lightPredictor, scorePerClass, toProbabilities } from "../../fitting/predictor.ts";
import { runJob } from "../../fitting/worker-pool.ts";
import { arrangeRows, joinPlanes, linearJob, tasksPerFit } from "./job.ts";
import type { Plane } from "./problem.ts";
import { type LinearSettings, settingsSchema } from "./settings.ts";
import { addPrecision, type PriorPrecision, rescaleForUpdate } from "./update.ts";

interface LinearState extends Plane, Calibrated {
  classCount: number;
  priorPrecision: PriorPrecision;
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
    const update = previous && rescaleForUpdate(matrix, previous, previous.priorPrecision);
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
    const inverseTemperature = folds.length
      ? fitInverseTemperature(targets, folds, heldOutScores)
      : (previous?.inverseTemperature ?? 1);
    const priorPrecision = addPrecision(previous?.priorPrecision, matrix, fits[0], settings);
    return { state: { ...planeOf(0), classCount, inverseTemperature, priorPrecision } };
  },

  async open(state) {
    return lightPredictor((inputs) =>
      toProbabilities(classScores(state, inputs.matrix()), state.classCount, state.inverseTemperature),
    );
  },
};
