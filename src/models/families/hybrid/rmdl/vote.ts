// How the members' answers become one, and the swarm that tunes it for the least mean squared error.
import { argmax, softmax } from "../../../../math/probability.ts";
import { sum } from "../../../../math/sum.ts";
import { minimize } from "../../../../search/minimize.ts";
import type { Improvement } from "../../../../search/run.ts";
import type { Matrix } from "../../../../tensor/matrices.ts";
import type { Targets } from "../../family.ts";
import type { RmdlSettings } from "./settings.ts";

/** How far each tuned number may go from zero. Weights and scales are tuned as logarithms. */
const REACH = { weight: 3, scale: 1, bias: 1, outputWeight: 0.05 };

/** With fewer validation rows, the swarm would tune the vote to their noise. */
export const FEWEST_ROWS_TO_TUNE = 50;

export type Tuning = Pick<RmdlSettings, "tuning" | "optimizer" | "population" | "iterations">;

/** Plain data. */
export interface VoteWeights {
  tuning: Tuning["tuning"];
  classCount: number;
  /**
   * For each member. Under `votes`: its log weight, its log scale and a bias per class. Under `output-layers`: a bias per
   * class, then an offset to the weight from each hidden unit to each class. All zeros give the members' plain mean.
   */
  numbers: number[][];
}

/** `outputs` is what the ensemble gives. Returns probabilities, or under `none` the shares of the plurality vote. */
export function vote(outputs: readonly Matrix[], { tuning, classCount, numbers }: VoteWeights): Float32Array {
  const [rows] = outputs[0].shape;
  const weights = numbers.map((own) => (tuning === "votes" ? Math.exp(own[0]) : 1));
  const votes = new Float32Array(rows * classCount);
  const answer = new Float64Array(classCount);
  outputs.forEach(({ data, shape: [, width] }, member) => {
    const [own, share] = [numbers[member], weights[member] / sum(weights)];
    if (tuning === "none") {
      for (let row = 0; row < rows; row++) votes[row * classCount + argmax(data, row * width, classCount)] += share;
      return;
    }
    const [scale, offsets] = tuning === "votes" ? [Math.exp(own[1]), own.slice(2)] : [1, own];
    for (let row = 0, start = 0; row < rows; row++, start += width) {
      for (let label = 0; label < classCount; label++) {
        let logit = scale * data[start + label] + offsets[label];
        for (let at = classCount + label, unit = start + classCount; at < offsets.length; at += classCount) {
          logit += offsets[at] * data[unit++];
        }
        answer[label] = logit;
      }
      softmax(answer);
      for (let label = 0; label < classCount; label++) votes[row * classCount + label] += share * answer[label];
    }
  });
  return votes;
}

function meanSquaredError(votes: Float32Array, { classes, labels }: Targets): number {
  let total = 0;
  for (let at = 0; at < votes.length; at++) {
    total += (votes[at] - Number(labels[(at / classes.length) | 0] === at % classes.length)) ** 2;
  }
  return total / votes.length;
}

function reachesOf({ shape: [, width] }: Matrix, classCount: number, tuning: VoteWeights["tuning"]): number[] {
  const biases = new Array<number>(classCount).fill(REACH.bias);
  if (tuning === "votes") return [REACH.weight, REACH.scale, ...biases];
  return biases.concat(new Array((width - classCount) * classCount).fill(REACH.outputWeight));
}

/** Equal votes: a plurality under `none`, and else the mean of the members' probabilities. */
export function equalVote(members: number, classCount: number, tuning: VoteWeights["tuning"]): VoteWeights {
  const numbers = Array.from({ length: members }, () => new Array<number>(2 + classCount).fill(0));
  return { tuning: tuning === "none" ? tuning : "votes", classCount, numbers };
}

/** `outputs` and `targets` are of validation rows. The search starts from equal votes, and so never ends worse. */
export function tuneVote(
  outputs: readonly Matrix[],
  targets: Targets,
  { tuning, optimizer, population, iterations }: Tuning,
  seed: number,
): { voteWeights: VoteWeights; history: Improvement[] } {
  const classCount = targets.classes.length;
  if (tuning === "none" || targets.labels.length < FEWEST_ROWS_TO_TUNE) {
    return { voteWeights: equalVote(outputs.length, classCount, tuning), history: [] };
  }
  const reaches = outputs.map((output) => reachesOf(output, classCount, tuning));
  const weightsOf = (vector: number[]): VoteWeights => {
    const rest = [...vector];
    return { tuning, classCount, numbers: reaches.map(({ length }) => rest.splice(0, length)) };
  };
  const bounds = reaches.flat().map((reach) => [-reach, reach] as const);
  const { best, history } = minimize((vector) => meanSquaredError(vote(outputs, weightsOf(vector)), targets), bounds, {
    ...{ optimizer, population, seed },
    evaluations: population * iterations,
    start: bounds.map(() => 0),
  });
  return { voteWeights: weightsOf(best), history };
}
