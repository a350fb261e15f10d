// One n-gram language model per class; a text goes to the class that finds it likeliest. See docs/classical-models.md.
import { fromDense, type SparseMatrix } from "../../../../math/sparse.ts";
import type { Family } from "../../family.ts";
import { type Calibrated, calibrationFolds, fitInverseTemperature, rowWeights } from "../../fitting/calibration.ts";
import { lightPredictor, toProbabilities } from "../../fitting/predictor.ts";
import { ClassModels, type Counts } from "./counts.ts";
import { GramIndex, type StoredGrams } from "./grams.ts";
import { type LanguageModelSettings, settingsSchema } from "./settings.ts";

interface LanguageModelState extends Calibrated {
  settings: LanguageModelSettings;
  index: StoredGrams;
  counts: Counts<SparseMatrix>;
}

export const family: Family<LanguageModelSettings, LanguageModelState> = {
  settings: settingsSchema,
  readsMatrix: false,
  native: false,
  incremental: true,
  multiLabel: false,
  wantsValidation: false,

  async fit(examples, settings, { seed, previous }) {
    const { targets } = examples;
    const classCount = targets.classes.length;
    const index = new GramIndex(previous?.index);
    const rows = index.number(examples.inputs.tokens(), settings.order, true);
    const count = (weights: Float32Array) =>
      new ClassModels(settings, index, classCount, previous?.counts).addRows(rows, targets.labels, weights);
    const folds = settings.calibrate ? calibrationFolds(examples, seed, Boolean(previous)) : [];
    const scores = folds.map(({ weights, heldOut }) => count(weights).score(rows, heldOut));
    const inverseTemperature = folds.length
      ? fitInverseTemperature(targets, folds, scores)
      : (previous?.inverseTemperature ?? 1);
    const { classWeights, histories, grams } = count(rowWeights(targets));
    const counts = { classWeights, histories: fromDense(histories, classCount), grams: fromDense(grams, classCount) };
    return { state: { settings, index: index.store(), counts, inverseTemperature } };
  },

  async open(state) {
    const { settings, counts, inverseTemperature } = state;
    const classCount = counts.classWeights.length;
    const index = new GramIndex(state.index);
    const models = new ClassModels(settings, index, classCount, counts);
    return lightPredictor((inputs) => {
      const rows = index.number(inputs.tokens(), settings.order, false);
      const everyRow = rows.offsets.subarray(1).map((_, row) => row);
      return toProbabilities(models.score(rows, everyRow), classCount, inverseTemperature);
    });
  },
};
