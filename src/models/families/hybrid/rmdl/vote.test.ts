import { expect, it } from "vitest";
import { Random } from "../../../../math/random.ts";
import { matrixOf } from "../../../../tensor/matrices.ts";
import { equalVote, tuneVote, vote } from "./vote.ts";

const search = { optimizer: "ecpa", population: 10, iterations: 40 };
const labels = new Int32Array(60).map((_, row) => row % 2);
const targets = { classes: ["no", "yes"], multiLabel: false, labels };
const member = (rowOf) => matrixOf(Float32Array.from([...labels].flatMap(rowOf)), 3);
const hits = (votes) => labels.filter((label, row) => votes[2 * row + label] > 0.5).length;

it("counts a plurality, or averages probabilities", () => {
  const outputs = [Math.log(9), -0.01, -0.01].map((lead) => matrixOf(Float32Array.of(0, lead, 7), 3));
  expect(vote(outputs, equalVote(3, 2, "none"))[1]).toBeCloseTo(1 / 3);
  expect(vote(outputs, equalVote(3, 2, "votes"))[1]).toBeCloseTo((0.9 + 0.4975 + 0.4975) / 3, 4);
});

it("gives the vote to the member that knows", () => {
  const random = new Random(1);
  const guessing = () => member(() => [0, 5 * random.normal(), 0]);
  const outputs = [guessing(), guessing(), member((label) => [0, 2 * label - 1, 0])];
  expect(hits(vote(outputs, equalVote(3, 2, "votes")))).toBeLessThan(55);
  expect(hits(vote(outputs, tuneVote(outputs, targets, { ...search, tuning: "votes" }, 1).voteWeights))).toBe(60);
});

it("finds a hidden unit that the output layer ignored", () => {
  const outputs = [member((label) => [0, 0, 40 * label - 20])];
  expect(hits(vote(outputs, tuneVote(outputs, targets, { ...search, tuning: "output-layers" }, 1).voteWeights))).toBe(
    60,
  );
});
