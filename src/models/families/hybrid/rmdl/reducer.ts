// The reduce step: the members read the mapped texts, and each gives its logits.

import { Random } from "../../../../math/random.ts";
import type { SparseMatrix } from "../../../../math/sparse.ts";
import { feedTable, type Rows } from "../../../../tensor/batches.ts";
import { openNetwork, trainClassifier } from "../../../../tensor/classifier.ts";
import type { Graph } from "../../../../tensor/graph.ts";
import { dense } from "../../../../tensor/layers.ts";
import { type Matrix, matrixOf } from "../../../../tensor/matrices.ts";
import { dropout } from "../../../../tensor/ops/dropout.ts";
import { concat } from "../../../../tensor/ops/shape.ts";
import type { Weights } from "../../../../tensor/weights.ts";
import type { RunOptions } from "../../../options.ts";
import type { Targets } from "../../family.ts";
import type { ClusterJob, TaskRunner } from "../../fitting/tasks.ts";
import { sparseRows } from "../../neural/network/sparse-input.ts";
import { fitVocabulary } from "../../neural/network/vocabulary.ts";
import { openWords } from "../../neural/network/words.ts";
import type { Mapped } from "./mapper.ts";
import { drawShapes, hiddenLayer, type MemberShape } from "./members.ts";
import type { RmdlSettings } from "./settings.ts";
import { fitJoining, type Joining, joinedWidth, joinSummaries } from "./summaries.ts";

const WORDS = { vocabulary: 20_000, minCount: 2, spatialDropout: 0.1 };
/** Of a piece's first vector, whose components have variance 1. */
const START_SCALE = 0.1;
const ADAGRAD_RATE = 10;

export interface MappedRows extends Mapped {
  matrix: SparseMatrix;
}

export interface MappedExamples {
  rows: MappedRows;
  targets: Targets;
}

interface Member {
  shape: MemberShape;
  weights: Weights;
}

/** Plain data. */
export interface Ensemble {
  settings: RmdlSettings;
  classCount: number;
  columns: number;
  vocabulary: string[];
  joining: Joining;
  members: Member[];
}

/** The pretrained vector of each piece in the vocabulary. The unknown piece and the aspects' marks start at zero. */
function firstVectors(vocabulary: string[], { data, shape: [, width] }: Matrix, dimensions: number): Float32Array {
  const table = new Float32Array((vocabulary.length + 1) * dimensions);
  vocabulary.forEach((spelling, at) => {
    const start = Number(spelling) * width;
    if (start >= 0) table.set(data.subarray(start, start + Math.min(width, dimensions)), (at + 1) * dimensions);
  });
  return table.map((value) => value * START_SCALE);
}

/** An untrained ensemble. Its vocabulary and scales stay as they are through every update. */
export function drawEnsemble(
  { rows, targets }: MappedExamples,
  pieceVectors: Matrix,
  settings: RmdlSettings,
  seed: number,
): Ensemble {
  const vocabulary = fitVocabulary(rows.pieces, WORDS.vocabulary, WORDS.minCount);
  const words = firstVectors(vocabulary, pieceVectors, settings.dimensions);
  const members = drawShapes(settings, new Random(seed)).map((shape) => ({
    shape,
    weights: (shape.kind === "dnn" ? {} : { words }) as Weights,
  }));
  const [classCount, joining] = [targets.classes.length, fitJoining(rows.summaries)];
  return { settings, classCount, columns: rows.matrix.columns, vocabulary, joining, members };
}

async function openReading(ensemble: Ensemble, options: RunOptions) {
  const { settings, classCount, columns, vocabulary, joining } = ensemble;
  const { embed, rows: wordRows } = await openWords({ vocabulary }, { ...settings, ...WORDS }, options);
  const width = joinedWidth(joining);
  return {
    /** Returns a function that gives the rows as a member reads them. */
    async prepare({ pieces, summaries, matrix }: MappedRows): Promise<(shape: MemberShape) => Rows> {
      const [words, terms, joined] = [await wordRows(pieces), sparseRows(matrix), joinSummaries(summaries, joining)];
      return ({ kind }) => {
        const own = kind === "dnn" ? terms : words;
        return { ...own, feed: (batch) => ({ ...own.feed(batch), summaries: feedTable(joined, width, batch) }) };
      };
    },
    layers(graph: Graph, shape: MemberShape) {
      const hidden = hiddenLayer(graph, shape, { columns, embed }, settings);
      const last = concat([dropout(hidden, settings.dropout), graph.input("summaries", ["batch", width])]);
      return { hidden, logits: dense(last, "output", classCount) };
    },
  };
}

interface TrainingSet {
  ensemble: Ensemble;
  training: MappedExamples;
  validation?: MappedExamples;
}

/** The reduce step, for one member: trains it further, from the weights that it has. */
export const memberJob: ClusterJob<TrainingSet, Member & { name: string; seed: number }, Member> = {
  name: "member",
  async open({ ensemble, training, validation }, options) {
    const { epochs, patience, batchSize, learningRate } = ensemble.settings;
    const { threads, device, onProgress } = options;
    const reading = await openReading(ensemble, options);
    const trainingRows = await reading.prepare(training.rows);
    const held = validation && { rowsFor: await reading.prepare(validation.rows), targets: validation.targets };
    return async ({ shape, weights: start, name, seed }) => {
      const rate = learningRate * (shape.optimizer === "adagrad" ? ADAGRAD_RATE : 1);
      const { weights } = await trainClassifier(
        (graph) => reading.layers(graph, shape).logits,
        {
          training: { rows: trainingRows(shape), targets: training.targets },
          validation: held && { rows: held.rowsFor(shape), targets: held.targets },
        },
        {
          ...{ epochs, patience, batchSize, threads, device, seed },
          weights: structuredClone(start),
          optimizer: { name: shape.optimizer, learningRate: rate },
          onProgress: (progress) => onProgress?.({ ...progress, stage: `${name}. ${progress.stage}` }),
        },
      );
      return { shape, weights };
    };
  },
};

export async function trainEnsemble(
  { ensemble, ...rows }: TrainingSet,
  seed: number,
  runTasks: TaskRunner,
): Promise<Ensemble> {
  const random = new Random(seed);
  const tasks = ensemble.members.map((member, at, { length }) => {
    return { ...member, name: `Member ${at + 1} of ${length}`, seed: random.nextSeed() };
  });
  return {
    ...ensemble,
    members: await runTasks(memberJob, { ensemble: { ...ensemble, members: [] }, ...rows }, tasks),
  };
}

/** `run` gives a matrix for each member, whose rows hold the logits and then the last hidden layer. */
export async function openEnsemble(ensemble: Ensemble, options: RunOptions) {
  const reading = await openReading(ensemble, options);
  const runners = await Promise.all(
    ensemble.members.map(({ shape, weights }) => {
      const network = (graph: Graph) => {
        const { logits, hidden } = reading.layers(graph, shape);
        return concat([logits, hidden]);
      };
      return openNetwork(network, weights, options);
    }),
  );
  return {
    async run(rows: MappedRows): Promise<Matrix[]> {
      const rowsFor = await reading.prepare(rows);
      const outputs = [];
      for (const [at, { shape }] of ensemble.members.entries()) {
        const data = await runners[at].run(rowsFor(shape));
        outputs.push(matrixOf(data, data.length / rows.matrix.rows));
      }
      return outputs;
    },
    release: () => Promise.all(runners.map((runner) => runner.release())),
  };
}
