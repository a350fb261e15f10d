import { type LabelledRows, priorLogits, trainClassifier } from "../../../../tensor/classifier.ts";
import { Graph } from "../../../../tensor/graph.ts";
import { compile } from "../../../../tensor/program.ts";
import type { RuntimeOptions } from "../../../../tensor/runtime.ts";
import { type Trained, type TrainOptions, warmUpAndDecay } from "../../../../tensor/train.ts";
import type { Weights } from "../../../../tensor/weights.ts";
import type { Examples, Fit, FitOptions } from "../../family.ts";
import { loopOptions } from "../checkpoint.ts";
import { feedWords, TAPS, textRows } from "./batches.ts";
import { logits, type Sizes, wordValues } from "./graph.ts";
import { type FastState, STEPS, TOTAL_STEPS, TOTALS } from "./layout.ts";
import { buildWordTable, type WordKnowledge, type WordRows, type WordTable } from "./word-table.ts";

export interface FastSettings extends Sizes {
  maxWords: number;
  minCount: number;
  epochs: number;
  batchSize: number;
  learningRate: number;
}

/** A small set is cut into smaller batches, or training would end before it had learned anything. */
const LEAST_STEPS_PER_EPOCH = 50;

/** Runs the per-word layers over every row, and stores the results as bytes. */
export async function foldTable(
  table: WordTable,
  sizes: Sizes,
  weights: Weights,
  options: RuntimeOptions,
): Promise<Int32Array> {
  const values = wordValues(new Graph("predict", weights), table, sizes);
  const program = await compile([values.taps, values.totals], options);
  const [taps, totals] = await program.run(feedWords(table, Int32Array.from(table.counts.keys())));
  await program.release();
  const width = TAPS * sizes.channels;
  const bytes = new Int8Array(table.counts.length * (width + TOTALS));
  for (let row = 0, byte = 0; row < table.counts.length; row++) {
    for (let at = 0; at < width; at++) bytes[byte++] = Math.round((taps[row * width + at] + 1) * STEPS);
    for (let at = 0; at < TOTALS; at++) bytes[byte++] = Math.round(totals[row * TOTALS + at] * TOTAL_STEPS);
  }
  return new Int32Array(bytes.buffer);
}

export function trainWeights(
  table: WordRows,
  rows: { training: LabelledRows; validation?: LabelledRows },
  settings: Omit<FastSettings, "maxWords" | "minCount">,
  options: Omit<TrainOptions, "epochs" | "batchSize" | "optimizer">,
): Promise<Trained> {
  const { training } = rows;
  return trainClassifier((graph) => logits(graph, table, settings, training.targets.classes.length), rows, {
    ...options,
    // The graph's steps are too small to share between threads.
    threads: 1,
    epochs: settings.epochs,
    batchSize: Math.min(settings.batchSize, Math.ceil(training.rows.count / LEAST_STEPS_PER_EPOCH)),
    optimizer: { name: "adamw", learningRate: settings.learningRate, weightDecay: 0.05 },
    schedule: warmUpAndDecay(0.03),
  });
}

export async function foldedState(
  table: WordTable,
  sizes: Sizes,
  weights: Weights,
  multiLabel = false,
): Promise<FastState> {
  return {
    words: table.words,
    pieceLengths: table.pieceLengths,
    spellOut: table.spellOut,
    channels: sizes.channels,
    table: await foldTable(table, sizes, weights, { threads: 1 }),
    head: weights["head.weight"],
    bias: weights["head.bias"],
    multiLabel,
  };
}

export async function trainFast(
  examples: Examples,
  settings: FastSettings,
  options: FitOptions<FastState>,
  knowledge: WordKnowledge,
): Promise<Fit<FastState>> {
  const { multiLabel } = examples.targets;
  const table = buildWordTable(examples.inputs.texts, settings, knowledge);
  const labelled = ({ inputs, targets }: Examples, hideWords: boolean) => ({
    rows: textRows(inputs.texts, table, { hideWords }),
    targets,
  });
  const { weights, history } = await trainWeights(
    table,
    { training: labelled(examples, true), validation: options.validation && labelled(options.validation, false) },
    settings,
    {
      ...loopOptions(examples, settings, options),
      weights: multiLabel ? { "head.bias": priorLogits(examples.targets) } : {},
    },
  );
  return { state: await foldedState(table, settings, weights, multiLabel), history };
}
