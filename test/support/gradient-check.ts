import { expect } from "vitest";
import { Random } from "../../src/math/random.ts";
import { Graph } from "../../src/tensor/graph.ts";
import { mul, sum } from "../../src/tensor/ops/arithmetic.ts";
import { reshape } from "../../src/tensor/ops/shape.ts";
import { compile } from "../../src/tensor/program.ts";
import { compileStep } from "../../src/tensor/step.ts";

const NUDGE = 2e-3;

/**
 * Compares the gradient of every weight that `build(graph)` declares with central finite differences.
 * `build` returns any tensor; the loss is its sum under fixed random factors.
 */
export async function expectRightGradients(build, feeds = {}, tolerance = 3e-3) {
  const weights = {};
  const probe = await compile([build(new Graph("train", weights, 7))], { threads: 1 });
  const [output] = await probe.run(feeds);
  const random = new Random(3);
  const factors = output.map(() => random.uniform(-1, 1));
  const objective = (graph) => {
    const loss = sum(mul(reshape(build(graph), ["all"]), graph.constant(factors)), 0);
    return { loss, accuracy: loss };
  };
  const step = await compileStep(objective, new Graph("train", weights), { threads: 1 });
  const { gradients } = await step.run(feeds);
  expect(gradients.map(({ name }) => name).sort()).toEqual(Object.keys(weights).sort());
  const lossWith = async (weight, at, value) => {
    weight[at] = value;
    return (await probe.run(feeds))[0].reduce((total, each, index) => total + each * factors[index], 0);
  };
  for (const { name, values, rows } of gradients) {
    const weight = weights[name];
    const whole = rows ? new Float32Array(weight.length) : values;
    const width = values.length / rows?.length;
    for (const [at, row] of rows?.entries() ?? [])
      whole.set(values.subarray(at * width, (at + 1) * width), row * width);
    expect(whole.length).toBe(weight.length);
    for (const [at, value] of weight.slice().entries()) {
      const slope =
        ((await lossWith(weight, at, value + NUDGE)) - (await lossWith(weight, at, value - NUDGE))) / (2 * NUDGE);
      weight[at] = value;
      expect(Math.abs(whole[at] - slope), `${name}[${at}]`).toBeLessThan(tolerance * Math.max(1, Math.abs(slope)));
    }
  }
  await Promise.all([probe.release(), step.release()]);
}
