// Multinomial, Bernoulli and Gaussian naive Bayes. See docs/classical-models.md.
import * as z from "zod";
import { takeRows } from "../../../../math/sparse.ts";
import type { Family } from "../../family.ts";
import { type Calibrated, calibrationFolds, fitInverseTemperature, rowWeights } from "../../fitting/calibration.ts";
import { lightPredictor, toProbabilities } from "../../fitting/predictor.ts";
import { bernoulliScores, gaussianScores, multinomialScores, type ScoreRows } from "./scores.ts";
import { addRows, emptyTallies, type Tallies } from "./tallies.ts";

const settingsSchema = z.strictObject({
  distribution: z.enum(["multinomial", "bernoulli", "gaussian"]).default("multinomial"),
  /** Added to every count (default 1), or for the Gaussian the share of the largest variance added to all (1e-9). */
  smoothing: z.number().positive().optional(),
  calibrate: z.boolean().default(true),
});

type BayesSettings = z.output<typeof settingsSchema>;

interface BayesState extends Calibrated {
  settings: BayesSettings;
  /** Counts are stored in single precision. The Gaussian's variances are differences, and need double. */
  tallies: Omit<Tallies, "sums"> & { sums: Float32Array | Float64Array };
}

function copyTallies({ classWeights, sums, squares }: BayesState["tallies"]): Tallies {
  return { classWeights: classWeights.slice(), sums: new Float64Array(sums), squares: squares.slice() };
}

function scorerOf(tallies: Tallies, { distribution, smoothing, calibrate }: BayesSettings): ScoreRows {
  if (distribution === "gaussian") return gaussianScores(tallies, smoothing ?? 1e-9, calibrate);
  return (distribution === "bernoulli" ? bernoulliScores : multinomialScores)(tallies, smoothing ?? 1);
}

export const family: Family<BayesSettings, BayesState> = {
  settings: settingsSchema,
  readsMatrix: true,
  native: false,
  incremental: true,
  multiLabel: false,
  wantsValidation: false,

  async fit(examples, settings, { seed, previous }) {
    const { targets } = examples;
    const { distribution } = settings;
    const matrix = examples.inputs.matrix();
    const tally = (weights: Float32Array) => {
      const tallies = previous
        ? copyTallies(previous.tallies)
        : emptyTallies(distribution, matrix.columns, targets.classes.length);
      addRows(tallies, distribution, matrix, targets.labels, weights);
      return tallies;
    };
    const folds = settings.calibrate ? calibrationFolds(examples, seed, Boolean(previous)) : [];
    const scores = folds.map(({ weights, heldOut }) => scorerOf(tally(weights), settings)(takeRows(matrix, heldOut)));
    const inverseTemperature = folds.length
      ? fitInverseTemperature(targets, folds, scores)
      : (previous?.inverseTemperature ?? 1);
    const tallies = tally(rowWeights(targets));
    const sums = distribution === "gaussian" ? tallies.sums : new Float32Array(tallies.sums);
    return { state: { settings, tallies: { ...tallies, sums }, inverseTemperature } };
  },

  async open({ settings, tallies, inverseTemperature }) {
    const score = scorerOf(copyTallies(tallies), settings);
    return lightPredictor((inputs) =>
      toProbabilities(score(inputs.matrix()), tallies.classWeights.length, inverseTemperature),
    );
  },
};
