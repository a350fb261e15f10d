import { describe, it } from "vitest";
import { expectRightGradients } from "../../test/support/gradient-check.ts";
import { conv1d, dense, masked, maskedMax, maskedMean } from "./layers.ts";
import { sigmoidLoss, softmaxLoss } from "./losses.ts";
import * as activations from "./ops/activations.ts";
import { add, div, max, mean, mul, sub, sum } from "./ops/arithmetic.ts";
import { dropout } from "./ops/dropout.ts";
import { linear, matmul } from "./ops/products.ts";
import { concat, gather, reshape, shift, slice, squeeze, transpose, unsqueeze } from "./ops/shape.ts";
import { uniform } from "./weights.ts";

const { exp, gelu, layerNorm, logSoftmax, relu, sigmoid, softmax, softplus, sqrt, tanh } = activations;
const feeds = {
  ids: { data: Int32Array.of(1, 3, 1, 2, 0, 0, 0, 0, 0), shape: [3, 3] },
  mask: { data: Float32Array.of(1, 1, 1, 1, 0, 0, 0, 0, 0), shape: [3, 3] },
};

function parts(graph) {
  const w = (...shape) => graph.parameter(`w${graph.parameters.size}`, shape, uniform(1));
  const ids = graph.input("ids", ["batch", "length"], "int32");
  const mask = graph.input("mask", ["batch", "length"]);
  // [batch, length, 4], with sizes that are known only at run time.
  const x = () => gather(graph.table("table", [5, 4], uniform(1)), ids);
  return { w, x, ids, mask };
}

const each = (operators, build) => Object.entries(operators).map(([name, operator]) => [name, build(operator)]);
const FLAGS = [false, true];

const CASES = [
  ...each({ exp, gelu, relu, sigmoid, softplus, tanh, softmax, logSoftmax }, (op) => (p) => op(mul(p.x(), 2))),
  ...each({ add, sub, mul, div }, (op) => (p) => op(op(p.x(), exp(p.w(4))), exp(p.w(3, 1, 1)))),
  ...each({ sum, mean, max }, (op) => (p) => add(op(p.x(), 1), op(p.w(3, 2), -1, { keepAxis: true }))),
  ...each({ masked, maskedMax, maskedMean }, (op) => (p) => op(p.x(), p.mask)),
  ...each({ softmaxLoss, sigmoidLoss }, (op) => (p) => op(p.w(3, 4), softmax(p.w(3, 4)))),
  ...FLAGS.flatMap((transposeA) =>
    FLAGS.flatMap((transposeB) =>
      [[], [2]].map((stack) => [
        `matmul of rank ${stack.length + 2}, transposing ${transposeA} and ${transposeB}`,
        ({ w }) =>
          matmul(w(...stack, ...(transposeA ? [3, 2] : [2, 3])), w(...stack, ...(transposeB ? [4, 3] : [3, 4])), {
            transposeA,
            transposeB,
            scale: 0.5,
          }),
      ]),
    ),
  ),
  ["sqrt", ({ w }) => sqrt(exp(w(5)))],
  ["a scalar operand", ({ w, x }) => mul(x(), w())],
  ["layerNorm", ({ w, x }) => layerNorm(x(), w(4), w(4), 1e-5)],
  ["linear", ({ w, x }) => linear(x(), w(2, 4), w(2), { transposeB: true })],
  ["dense", ({ x }) => dense(x(), "dense", 2)],
  ["conv1d", ({ x }) => conv1d(x(), "conv", 2, 4)],
  ["reshape", ({ x }) => reshape(x(), ["batch", "length", 2, 2])],
  ["squeeze and unsqueeze", ({ x }) => squeeze(unsqueeze(x(), -1), 3)],
  ["transpose", ({ x }) => transpose(x(), [2, 0, 1])],
  ["concat", ({ x }) => concat([x(), slice(x(), -1, 1, 3)])],
  ["slice of a varying axis", ({ x }) => slice(x(), 1, 1, 2)],
  ["shift, also past the end", ({ x }) => add(add(shift(x(), 1, 1), shift(x(), 1, -2)), shift(x(), 1, 5))],
  ["gather with repeated rows", ({ w, ids }) => gather(tanh(w(4, 2)), ids)],
  ["dropout", ({ x }) => dropout(dropout(x(), 0.3), 0.3, ["batch", 1, 4])],
];

describe("gradients match finite differences", () => {
  it.each(CASES)("%s", (_, build) => expectRightGradients((graph) => build(parts(graph)), feeds));
});
