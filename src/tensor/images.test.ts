import { expect, it } from "vitest";
import { expectRightGradients } from "../../test/support/gradient-check.ts";
import { Graph } from "./graph.ts";
import { conv2d, maxPool2d } from "./ops/images.ts";
import { compile } from "./program.ts";
import { uniform } from "./weights.ts";

it("convolves and pools a small image as worked by hand", async () => {
  const graph = new Graph();
  const image = graph.constant(Float32Array.of(1, 2, 3, 4, 5, 6, 7, 8, 9), [1, 1, 3, 3]);
  const kernel = graph.constant(Float32Array.of(1, 0, 0, 2), [1, 1, 2, 2]);
  const outputs = [conv2d(image, kernel, graph.constant(Float32Array.of(100))), maxPool2d(image, 2)];
  const [convolved, pooled] = await (await compile(outputs, { threads: 1 })).run({});
  expect([...convolved]).toEqual([111, 114, 120, 123]);
  expect([...pooled]).toEqual([5, 6, 8, 9]);
});

it.each([{}, { padding: 1 }, { stride: 2, padding: 1 }])(
  "has the right gradients for a convolution with %o",
  (stepping) =>
    expectRightGradients((graph) => {
      const drawn = (name, ...shape) => graph.parameter(name, shape, uniform(1));
      return conv2d(drawn("x", 2, 2, 4, 5), drawn("kernels", 3, 2, 3, 3), drawn("bias", 3), stepping);
    }),
);

it("has the right gradients for overlapping pools", () =>
  expectRightGradients((graph) => {
    const distinct = (_shape, random) => Float32Array.from(random.permutation(100), (rank) => rank / 50);
    return maxPool2d(graph.parameter("x", [2, 2, 5, 5], distinct), 3, { stride: 2 });
  }));
