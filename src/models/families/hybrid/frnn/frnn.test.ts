import { join } from "node:path";
import { expect, it } from "vitest";
import { scratchFolder } from "../../../../../test/support/command.ts";
import { expectRightGradients } from "../../../../../test/support/gradient-check.ts";
import { labelledRows } from "../../../../../test/support/labelled.ts";
import { fuzzyRules } from "../../../../commands/rules.ts";
import { train } from "../../../../commands/train.ts";
import { Random } from "../../../../math/random.ts";
import { loadRecipe } from "../../../../recipes/named.ts";
import { Graph } from "../../../../tensor/graph.ts";
import { compile } from "../../../../tensor/program.ts";
import { uniform } from "../../../../tensor/weights.ts";
import { fuzzyLogits, LEAST_WIDTH } from "./network.ts";
import { ruleText } from "./rules.ts";

const scratch = scratchFolder();
const sizes = { rules: 2, steps: 3, classCount: 2, moments: { means: new Float32Array(2) } };
const drawn = (count, seed) => uniform(1)([count], new Random(seed));
const feeds = { readings: { data: drawn(6, 1), shape: [1, 3, 2] } };
const NAMES = ["centres", "spreads", "feedback", "consequents"];

it("computes the paper's product of recurrent memberships, normalized over the rules", async () => {
  const weights = Object.fromEntries(NAMES.map((name, at) => [name, drawn(4, at + 2)]));
  const { centres, spreads, feedback, consequents } = weights;
  const membership = (at) =>
    [0, 1, 2].reduce((before, step) => {
      const gap = feeds.readings.data[2 * step + (at % 2)] + feedback[at] * before - centres[at];
      return Math.exp(-(gap ** 2) / (LEAST_WIDTH + Math.exp(spreads[at])) ** 2);
    }, 0);
  const [first, second] = [membership(0) * membership(1), membership(2) * membership(3)];
  const expected = [0, 1].map(
    (label) => (first * consequents[label] + second * consequents[2 + label]) / (first + second),
  );
  const [logits] = await (await compile([fuzzyLogits(new Graph("predict", weights), sizes)], { threads: 1 })).run(
    feeds,
  );
  expect([...logits]).toEqual(expected.map((value) => expect.closeTo(value, 5)));
});

it("has the right gradients", () =>
  expectRightGradients((graph) => {
    for (const name of NAMES) graph.parameter(name, [2, 2], uniform(1));
    return fuzzyLogits(graph, sizes);
  }, feeds));

it.each(["hybrid", "swarm"])("learns with %s training, and has a rule for each class", async (training) => {
  const named = await loadRecipe("hho-frnn");
  const output = join(scratch, `${training}.tm`);
  const recipe = { ...named, model: { ...named.model, training, evaluations: 60 } };
  const { metrics } = await train(labelledRows(240), { recipe, output, threads: 1 });
  expect(metrics.accuracy).toBeGreaterThan(0.9);
  const rules = fuzzyRules(output);
  expect(new Set(rules.map(({ label }) => label))).toEqual(new Set(["negative", "neutral", "positive"]));
  for (const rule of rules.filter(({ probability }) => probability > 0.8)) {
    // With three classes, the mean score is -1/3.
    expect(rule.conditions.find(({ input }) => input === `KELM(${rule.label})`).centre).toBeGreaterThan(-1 / 3);
    expect(ruleText(rule)).toMatch(new RegExp(`^IF .+ is .+ AND .+ THEN ${rule.label} \\(\\d+%\\)$`));
  }
});

it("says so when a model has no rules", async () => {
  const output = join(scratch, "svm.tm");
  await train(labelledRows(30), { recipe: "svm", output, threads: 1 });
  expect(() => fuzzyRules(output)).toThrow("has no fuzzy rules");
  expect(() => fuzzyRules(join(scratch, "absent.tm"))).toThrow("There is no model file");
});
