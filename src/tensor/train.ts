// The training loop that every network shares.
import { InputError } from "../base/errors.ts";
import type { OnProgress } from "../base/progress.ts";
import { Random } from "../math/random.ts";
import { PREDICTION_CELLS, type Rows, shuffledBatches, sortedBatches } from "./batches.ts";
import { Graph } from "./graph.ts";
import { applyGradients, type OptimizerSettings, type OptimizerState } from "./optimizers.ts";
import type { RuntimeOptions } from "./runtime.ts";
import { compileStep, type Objective, type Step } from "./step.ts";
import type { Weights } from "./weights.ts";

export interface Epoch {
  loss: number;
  accuracy: number;
  validationLoss?: number;
  validationAccuracy?: number;
}

/** All that is needed to continue a run exactly. Plain data. */
export interface TrainingState {
  weights: Weights;
  optimizer: OptimizerState;
  history: Epoch[];
  /** Sums over the rows of the epoch under way. */
  sums: { batches: number; rows: number; loss: number; accuracy: number };
  /** The weights of the epoch with the lowest validation loss. */
  best?: Weights;
}

export interface Checkpoint {
  load(): TrainingState | undefined;
  save(state: TrainingState): Promise<void>;
}

export interface TrainOptions extends RuntimeOptions {
  epochs: number;
  batchSize: number;
  optimizer: OptimizerSettings;
  seed: number;
  /** Weights to start from, which are changed in place. Any that are missing are drawn from the seed. */
  weights?: Weights;
  /** The factor on the learning rate, given the share of the run that is done. */
  schedule?(done: number): number;
  /** Stops after this many epochs without a lower validation loss. */
  patience?: number;
  /** Saved after each epoch, and every few minutes within one. */
  checkpoint?: Checkpoint;
  shouldStop?(history: readonly Epoch[]): boolean;
  onProgress?: OnProgress;
}

export interface Trained {
  /** Of the epoch with the lowest validation loss, or of the last when there are no validation rows. */
  weights: Weights;
  history: Epoch[];
}

const SAVE_EVERY_MS = 180_000;

/** Rises from 0 over the first `warmUp` share of the run, then falls to 0 at its end. */
export function warmUpAndDecay(warmUp: number): (done: number) => number {
  return (done) => (done < warmUp ? done / warmUp : (1 - done) / (1 - warmUp));
}

const noSums = () => ({ batches: 0, rows: 0, loss: 0, accuracy: 0 });

function addBatch(sums: TrainingState["sums"], rows: number, { loss, accuracy }: Epoch): void {
  sums.batches++;
  sums.rows += rows;
  sums.loss += loss * rows;
  sums.accuracy += accuracy * rows;
}

async function validate(step: Step, rows: Rows): Promise<Partial<Epoch>> {
  const sums = noSums();
  for (const batch of sortedBatches(rows, PREDICTION_CELLS))
    addBatch(sums, batch.length, await step.run(rows.feed(batch)));
  return { validationLoss: sums.loss / sums.rows, validationAccuracy: sums.accuracy / sums.rows };
}

/** 0 when the last epoch has the lowest validation loss, or when there is none. */
function epochsSinceBest(history: readonly Epoch[]): number {
  const losses = history.flatMap(({ validationLoss }) => validationLoss ?? []);
  return losses.length && losses.length - 1 - losses.indexOf(Math.min(...losses));
}

async function runEpoch(step: Step, rows: Rows, state: TrainingState, options: TrainOptions): Promise<Epoch> {
  const { epochs, batchSize, optimizer, seed, schedule, checkpoint, onProgress } = options;
  const { sums, history } = state;
  // Each epoch has a stream of its own, so that a resumed run repeats the one it continues.
  const random = new Random(new Random(seed).nextSeed() ^ history.length);
  const batches = shuffledBatches(rows, batchSize, random).map((batch) => ({ batch, seed: random.nextSeed() }));
  const stage = `Training, epoch ${history.length + 1} of ${epochs}`;
  let savedAt = Date.now();
  for (const { batch, seed } of batches.slice(sums.batches)) {
    const result = await step.run(rows.feed(batch), seed);
    if (!Number.isFinite(result.loss)) {
      throw new InputError(`Training diverged in epoch ${history.length + 1}. Lower the learning rate.`);
    }
    const done = (history.length + (sums.batches + 0.5) / batches.length) / epochs;
    applyGradients(state.weights, result.gradients, state.optimizer, optimizer, schedule?.(done));
    addBatch(sums, batch.length, result);
    onProgress?.({ stage, done: sums.rows, total: rows.count, detail: `loss ${(sums.loss / sums.rows).toFixed(3)}` });
    if (checkpoint && Date.now() - savedAt > SAVE_EVERY_MS) {
      await checkpoint.save(state);
      savedAt = Date.now();
    }
  }
  state.sums = noSums();
  return { loss: sums.loss / sums.rows, accuracy: sums.accuracy / sums.rows };
}

/** Minimises any objective. For one label or set of labels per row, `trainClassifier` supplies it. */
export async function train(
  objective: Objective,
  { training, validation }: { training: Rows; validation?: Rows },
  options: TrainOptions,
): Promise<Trained> {
  const { epochs, seed, patience = epochs, checkpoint, shouldStop } = options;
  const state = checkpoint?.load() ?? {
    weights: options.weights ?? {},
    optimizer: { steps: 0, means: {}, squares: {} },
    history: [],
    sums: noSums(),
  };
  const { weights, history } = state;
  const learn = await compileStep(objective, new Graph("train", weights, seed), options);
  let measure: Step | undefined;
  try {
    while (history.length < epochs && epochsSinceBest(history) < Math.max(patience, 1)) {
      const epoch = await runEpoch(learn, training, state, options);
      if (validation?.count) {
        measure ??= await compileStep(objective, new Graph("evaluate", weights), options);
        Object.assign(epoch, await validate(measure, validation));
      }
      history.push(epoch);
      if (measure && epochsSinceBest(history) === 0) state.best = structuredClone(weights);
      await checkpoint?.save(state);
      if (shouldStop?.(history)) break;
    }
  } finally {
    await learn.release();
    await measure?.release();
  }
  return { weights: state.best ?? weights, history };
}
