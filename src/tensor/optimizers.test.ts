import { describe, expect, it } from "vitest";
import reference from "../../test/fixtures/tensor/optimizers.json";
import { applyGradients, OPTIMIZERS } from "./optimizers.ts";

describe.each(OPTIMIZERS)("%s", (name) => {
  function run(start, rows?) {
    const weights = { w: Float32Array.from(start) };
    const state = { steps: 0, means: {}, squares: {} };
    for (const values of reference.gradients) {
      const gradient = { name: "w", values: Float32Array.from(values), rows, decays: true };
      applyGradients(weights, [gradient], state, { name, learningRate: 0.1, clipNorm: 2 });
    }
    return [...weights.w];
  }
  const expected = reference.results[name].map((value) => expect.closeTo(value, 5));

  it("matches PyTorch, with clipping", () => {
    expect(run(reference.start)).toEqual(expected);
  });

  it("updates only the rows named", () => {
    const spreadOut = (values) => [...values.slice(3), 7, 7, 7, ...values.slice(0, 3)];
    expect(run(spreadOut(reference.start), Int32Array.of(2, 0))).toEqual(spreadOut(expected));
  });
});
