// Fits the fuzzy network: by gradient, by a swarm, or by one and then the other.
import { Random } from "../../../../math/random.ts";
import { type Improvement, Run } from "../../../../search/run.ts";
import { runRows, trainClassifier } from "../../../../tensor/classifier.ts";
import { Graph } from "../../../../tensor/graph.ts";
import { logSoftmax } from "../../../../tensor/ops/activations.ts";
import { compile } from "../../../../tensor/program.ts";
import type { Epoch } from "../../family.ts";
import { type FuzzyNetwork, fuzzyLogits, readingRows } from "./network.ts";
import type { FrnnSettings } from "./settings.ts";
import { joinMetaFeatures, type MetaFeatures } from "./stacking.ts";
import { startingNetwork } from "./start.ts";

const PATIENCE = 3;
/** With fewer validation rows than this, the swarm also reads the training rows, lest it fit their noise. */
const ENOUGH_TO_TUNE = 1000;
/** The network is too small to gain from threads, and on one its sums never change order. */
const RUNTIME = { threads: 1 };

export interface FuzzyData {
  training: MetaFeatures;
  validation?: MetaFeatures;
  classes: string[];
}

export interface FuzzyFit {
  network: FuzzyNetwork;
  epochs?: Epoch[];
  /** The swarm's mean log loss. */
  improvements?: Improvement[];
}

/** One number that the swarm moves: an offset, of at most `reach`, to `count` neighbouring weights. */
interface SearchVariable {
  name: keyof FuzzyNetwork["weights"];
  first: number;
  count: number;
  reach: number;
}

function variablesOf({ weights, rules }: FuzzyNetwork, everyWeight: boolean): SearchVariable[] {
  const variables = (name: SearchVariable["name"], reach: number, count = 1) =>
    Array.from({ length: weights[name].length / count }, (_, at) => ({ name, first: at * count, count, reach }));
  if (!everyWeight)
    return [...variables("consequents", 0.5), ...variables("spreads", 0.5, weights.spreads.length / rules)];
  return [
    ...variables("consequents", 2),
    ...variables("spreads", 1),
    ...variables("centres", 1),
    ...variables("feedback", 1),
  ];
}

async function bySwarm(network: FuzzyNetwork, metaFeatures: MetaFeatures, settings: FrnnSettings, seed: number) {
  const { optimizer, population, evaluations, training } = settings;
  const variables = variablesOf(network, training === "swarm");
  const weights = structuredClone(network.weights);
  const offsetOf = (share: number, at: number) => (2 * share - 1) * variables[at].reach;
  // The program reads these arrays anew on every run.
  const turn = (offsets: number[]) => {
    for (const [variable, { name, first, count }] of variables.entries()) {
      for (let at = first; at < first + count; at++) weights[name][at] = network.weights[name][at] + offsets[variable];
    }
  };
  const program = await compile([logSoftmax(fuzzyLogits(new Graph("evaluate", weights), network))], RUNTIME);
  const rows = readingRows(metaFeatures.readings, network);
  const unturned = variables.map(() => 0.5);
  const run = new Run(variables.length, unturned, { optimizer, population, evaluations, seed });
  while (!run.finished) {
    turn(run.ask(offsetOf));
    const logs = await runRows(program, rows, network.classCount);
    let loss = 0;
    for (const [row, label] of metaFeatures.labels.entries()) {
      loss -= metaFeatures.weights[row] * logs[row * network.classCount + label];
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
  const labelled = ({ readings, labels, weights }: MetaFeatures) => ({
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
  const metaFeatures = plenty ? validation : joinMetaFeatures([training, ...(validation ? [validation] : [])]);
  return { ...trained, ...(await bySwarm(trained.network, metaFeatures, settings, seed)) };
}
