// Training and prediction for a network that gives each row one logit per class.
import { feedTable, PREDICTION_CELLS, type Rows, sortedBatches } from "./batches.ts";
import { Graph, type Tensor } from "./graph.ts";
import { classHits, labelHits, sigmoidLoss, softmaxLoss } from "./losses.ts";
import { sigmoid, softmax } from "./ops/activations.ts";
import { mean, mul } from "./ops/arithmetic.ts";
import { compile, type Program } from "./program.ts";
import type { RuntimeOptions } from "./runtime.ts";
import type { Objective } from "./step.ts";
import { type Trained, type TrainOptions, train } from "./train.ts";
import type { Weights } from "./weights.ts";

/** Declares its inputs and weights on the graph, and returns [batch, width]: for a classifier, the logits. */
export type Network = (graph: Graph) => Tensor;

export interface LabelledRows {
  rows: Rows;
  /** A model family's `Targets` fit here. */
  targets: {
    classes: unknown[];
    multiLabel: boolean;
    labels: Int32Array;
    values?: Float32Array;
    weights?: Float32Array;
  };
}

export interface RowRunner {
  /** The network's result for every row, row-major, in the rows' own order. */
  run(rows: Rows): Promise<Float32Array>;
  release(): Promise<void>;
}

/** Starting from each label's share leaves a network free to learn words, not that most labels are rare. */
export function priorLogits({ classes, labels, values = new Float32Array() }: LabelledRows["targets"]): Float32Array {
  const counts = new Float32Array(classes.length).fill(0.5);
  for (let at = 0; at < values.length; at++) counts[at % classes.length] += values[at];
  return counts.map((count) => Math.log(count / (labels.length + 1 - count)));
}

function withTargets({ rows, targets: { classes, labels, values, weights } }: LabelledRows): Rows {
  const width = classes.length;
  const table =
    values ?? new Float32Array(rows.count * width).map((_, at) => +(labels[(at / width) | 0] === at % width));
  return {
    ...rows,
    feed: (batch) => ({
      ...rows.feed(batch),
      targets: feedTable(table, width, batch),
      rowWeights: { data: Float32Array.from(batch, (row) => weights?.[row] ?? 1), shape: [batch.length] },
    }),
  };
}

/**
 * @example
 * const network: Network = (graph) => {
 *   const words = gather(graph.table("words", [5000, 32], uniform(0.05)), graph.input("ids", ["batch", "length"], "int32"));
 *   return dense(maskedMean(words, graph.input("mask", ["batch", "length"])), "output", 3);
 * };
 * const training = { rows: sequenceRows(sequences), targets };
 * const optimizer = { name: "adam", learningRate: 0.01 } as const;
 * const { weights } = await trainClassifier(network, { training }, { epochs: 3, batchSize: 32, optimizer, seed: 1 });
 */
export function trainClassifier(
  network: Network,
  { training, validation }: { training: LabelledRows; validation?: LabelledRows },
  options: TrainOptions,
): Promise<Trained> {
  const [lossOf, hitsOf] = training.targets.multiLabel ? [sigmoidLoss, labelHits] : [softmaxLoss, classHits];
  const objective: Objective = (graph) => {
    const logits = network(graph);
    const targets = graph.input("targets", logits.shape);
    const losses = mul(lossOf(logits, targets), graph.input("rowWeights", [logits.shape[0]]));
    return { loss: mean(losses, 0), accuracy: mean(hitsOf(logits, targets), 0) };
  };
  return train(
    objective,
    { training: withTargets(training), validation: validation && withTargets(validation) },
    options,
  );
}

/** Runs any network over rows, in batches grouped by length. */
export async function openNetwork(network: Network, weights: Weights, options: RuntimeOptions): Promise<RowRunner> {
  const output = network(new Graph("predict", weights));
  const width = Number(output.shape[1]);
  const program = await compile([output], options);
  return { run: (rows) => runRows(program, rows, width), release: program.release };
}

/** Gathers a program's first output, [batch, width], for every row. */
export async function runRows(program: Pick<Program, "run">, rows: Rows, width: number): Promise<Float32Array> {
  const results = new Float32Array(rows.count * width);
  for (const batch of sortedBatches(rows, PREDICTION_CELLS)) {
    const [values] = await program.run(rows.feed(batch));
    batch.forEach((row, at) => {
      results.set(values.subarray(at * width, (at + 1) * width), row * width);
    });
  }
  return results;
}

/** Like `openNetwork`, but turns the logits into probabilities. */
export function openClassifier(
  network: Network,
  { weights, multiLabel }: { weights: Weights; multiLabel: boolean },
  options: RuntimeOptions,
): Promise<RowRunner> {
  return openNetwork((graph) => (multiLabel ? sigmoid : softmax)(network(graph)), weights, options);
}
