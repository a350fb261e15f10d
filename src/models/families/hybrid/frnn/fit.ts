// Fits the fuzzy network to evidence: by gradient, by a swarm, or by one and then the other.
import { Random } from "../../../../math/random.ts";
import { type Improvement, Run } from "../../../../search/run.ts";
import { runRows, trainClassifier } from "../../../../tensor/classifier.ts";
import { Graph } from "../../../../tensor/graph.ts";
import { logSoftmax } from "../../../../tensor/ops/activations.ts";
import { compile } from "../../../../tensor/program.ts";
import type { Epoch } from "../../family.ts";
import { type Evidence, joinEvidence } from "./evidence.ts";
import { type FuzzyNetwork, fuzzyLogits, readingRows } from "./network.ts";
import type { FrnnSettings } from "./settings.ts";
import { startingNetwork } from "./start.ts";

const PATIENCE = 3;
/** With fewer validation rows than this, the swarm also reads the training evidence, lest it fit their noise. */
const ENOUGH_TO_TUNE = 1000;
/** The network is too small to gain from threads, and on one its sums never change order. */
const RUNTIME = { threads: 1 };

export interface FuzzyData {
  training: Evidence;
  validation?: Evidence;
  classes: string[];
}

export interface FuzzyFit {
  network: FuzzyNetwork;
  epochs?: Epoch[];
  /** The swarm's mean log loss. */
  improvements?: Improvement[];
}

/** One number that the swarm moves: an offset, of at most `reach`, to `count` neighbouring weights. */
interface Dial {
  name: keyof FuzzyNetwork["weights"];
  first: number;
  count: number;
  reach: number;
}

function dialsOf({ weights, rules }: FuzzyNetwork, everyWeight: boolean): Dial[] {
  const dials = (name: Dial["name"], reach: number, count = 1) =>
    Array.from({ length: weights[name].length / count }, (_, at) => ({ name, first: at * count, count, reach }));
  if (!everyWeight) return [...dials("consequents", 0.5), ...dials("spreads", 0.5, weights.spreads.length / rules)];
  return [...dials("consequents", 2), ...dials("spreads", 1), ...dials("centres", 1), ...dials("feedback", 1)];
}

async function bySwarm(network: FuzzyNetwork, evidence: Evidence, settings: FrnnSettings, seed: number) {
  const { optimizer, population, evaluations, training } = settings;
  const dials = dialsOf(network, training === "swarm");
  const weights = structuredClone(network.weights);
  const offsetOf = (share: number, at: number) => (2 * share - 1) * dials[at].reach;
  // The program reads these arrays anew on every run.
  const turn = (offsets: number[]) => {
    for (const [dial, { name, first, count }] of dials.entries()) {
      for (let at = first; at < first + count; at++) weights[name][at] = network.weights[name][at] + offsets[dial];
    }
  };
  const program = await compile([logSoftmax(fuzzyLogits(new Graph("evaluate", weights), network))], RUNTIME);
  const rows = readingRows(evidence.readings, network);
  const unturned = dials.map(() => 0.5);
  const run = new Run(dials.length, unturned, { optimizer, population, evaluations, seed });
  while (!run.finished) {
    turn(run.ask(offsetOf));
    const logs = await runRows(program, rows, network.classCount);
    let loss = 0;
    for (const [row, label] of evidence.labels.entries()) {
      loss -= evidence.weights[row] * logs[row * network.classCount + label];
    }
    run.tell(loss / rows.count, 0);
  }
  await program.release();
  const { best, history } = run.result(offsetOf);
  turn(best);
  return { network: { ...network, weights }, improvements: history };
}

async function byGradient(network: FuzzyNetwork, data: FuzzyData, settings: FrnnSettings, seed: number) {
  const { epochs, batchSize, learningRate } = settings;
  const labelled = ({ readings, labels, weights }: Evidence) => ({
    rows: readingRows(readings, network),
    targets: { classes: data.classes, multiLabel: false, labels, weights },
  });
  const { weights, history } = await trainClassifier(
    (graph) => fuzzyLogits(graph, network),
    { training: labelled(data.training), validation: data.validation && labelled(data.validation) },
    {
      ...{ ...RUNTIME, epochs, batchSize, seed },
      patience: PATIENCE,
      weights: structuredClone(network.weights),
      optimizer: { name: "adam", learningRate },
    },
  );
  return { network: { ...network, weights: weights as FuzzyNetwork["weights"] }, epochs: history };
}

export async function fitFuzzy(data: FuzzyData, settings: FrnnSettings, seed: number): Promise<FuzzyFit> {
  const { training, validation, classes } = data;
  const start = startingNetwork(training, { ...settings, classCount: classes.length }, new Random(seed));
  if (settings.training === "swarm") return bySwarm(start, training, settings, seed);
  const trained = await byGradient(start, data, settings, seed);
  if (settings.training === "gradient") return trained;
  const plenty = validation && validation.labels.length >= ENOUGH_TO_TUNE;
  const evidence = plenty ? validation : joinEvidence([training, ...(validation ? [validation] : [])]);
  return { ...trained, ...(await bySwarm(trained.network, evidence, settings, seed)) };
}
