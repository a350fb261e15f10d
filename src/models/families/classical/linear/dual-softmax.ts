// L2-penalized multinomial logistic regression by dual block coordinate ascent. Each row keeps a guess at its class
// probabilities, the weights are the sum of the rows times their guesses' errors, and a visit makes one guess agree
// with the weights. On text this takes about ten passes, and no memory beyond the weights and the guesses.
import { softmax } from "../../../../math/probability.ts";
import { DualBias, type Plane, type Problem, rowShuffler, squaredRowLengths } from "./problem.ts";

const NEWTON = { mostSteps: 50, longestStep: 2, closeEnough: 0.01 };

/** Solves `guess = softmax(scores + stiffness * (old - guess))` for one row. */
class RowSolver {
  readonly scores: Float64Array;
  readonly guess: Float64Array;
  private readonly logits: Float64Array;
  private readonly steps: Float64Array;

  constructor(width: number) {
    [this.scores, this.guess, this.logits, this.steps] = [0, 1, 2, 3].map(() => new Float64Array(width));
  }

  /** Newton's method on the logits. The Jacobian is diagonal plus rank one, so a step is linear in the classes. */
  solve(guesses: Float32Array, first: number, stiffness: number): void {
    const { scores, guess, logits, steps } = this;
    const width = scores.length;
    for (let at = 0; at < width; at++) logits[at] = scores[at];
    for (let round = 0; round < NEWTON.mostSteps; round++) {
      for (let at = 0; at < width; at++) guess[at] = logits[at];
      softmax(guess);
      let pulled = 0;
      let slack = 0;
      for (let at = 0; at < width; at++) {
        const give = 1 / (1 + stiffness * guess[at]);
        steps[at] = give * (scores[at] + stiffness * (guesses[first + at] - guess[at]) - logits[at]);
        pulled += guess[at] * steps[at];
        slack += guess[at] * give;
      }
      const meanStep = pulled / slack;
      let longest = 0;
      for (let at = 0; at < width; at++) {
        steps[at] -= meanStep / (1 + stiffness * guess[at]);
        longest = Math.max(longest, Math.abs(steps[at]));
      }
      if (longest < NEWTON.closeEnough) {
        for (let at = 0; at < width; at++) guess[at] *= 1 + steps[at];
        return;
      }
      const damping = Math.min(1, NEWTON.longestStep / (longest + round / 4));
      for (let at = 0; at < width; at++) logits[at] += damping * steps[at];
    }
  }
}

export function solveDualSoftmax(problem: Problem, labels: Int32Array, width: number): Plane {
  const { matrix, costs, tolerance, maxEpochs, start } = problem;
  const { offsets, indices, values } = matrix;
  const weights = start?.weights.slice() ?? new Float32Array(matrix.columns * width);
  const lengths = squaredRowLengths(matrix);
  const bias = new DualBias(problem, lengths, width);
  const shuffledRows = rowShuffler(problem);
  const guesses = new Float32Array(matrix.rows * width);
  for (let row = 0; row < matrix.rows; row++) guesses[row * width + labels[row]] = 1;
  const solver = new RowSolver(width);
  const { scores, guess } = solver;

  const visit = (row: number): number => {
    const first = offsets[row];
    const end = offsets[row + 1];
    for (let label = 0; label < width; label++) {
      let score = bias.values[label];
      for (let entry = first; entry < end; entry++) score += weights[indices[entry] * width + label] * values[entry];
      scores[label] = score;
    }
    const stiffness = costs[row] * (lengths[row] + bias.freedom);
    solver.solve(guesses, row * width, stiffness);
    let moved = 0;
    for (let label = 0; label < width; label++) {
      const change = guesses[row * width + label] - Math.fround(guess[label]);
      guesses[row * width + label] = guess[label];
      const step = costs[row] * change;
      for (let entry = first; entry < end; entry++) weights[indices[entry] * width + label] += step * values[entry];
      bias.add(label, step);
      moved = Math.max(moved, Math.abs(change));
    }
    return moved * (1 + stiffness);
  };

  for (let epoch = 0; epoch < maxEpochs; epoch++) {
    const order = shuffledRows();
    let moved = 0;
    for (let at = 0; at < order.length; at++) moved += visit(order[at]);
    if (moved <= tolerance * order.length) break;
    bias.recentre();
  }
  return { weights, bias: new Float32Array(bias.values) };
}
