// Element-wise arithmetic with broadcasting, and reductions.
import { withGradient } from "../gradients.ts";
import type { Tensor } from "../graph.ts";
import type { Dim } from "../onnx.ts";
import { axisOf, cast, reshapeLike, shapeOf, squeeze } from "./shape.ts";

function broadcastShape(a: readonly Dim[], b: readonly Dim[]): Dim[] {
  const rank = Math.max(a.length, b.length);
  return Array.from({ length: rank }, (_, axis) => {
    const [left, right] = [a.at(axis - rank) ?? 1, b.at(axis - rank) ?? 1];
    const clash = typeof left === "number" && typeof right === "number" && left !== right && left > 1 && right > 1;
    if (clash) throw new Error(`The shapes [${a}] and [${b}] do not fit together.`);
    return left === 1 ? right : left;
  });
}

/** Keeps the reduced axes, with size 1. */
function reduced(operator: string, x: Tensor, axes: number[]): Tensor {
  const form = { shape: x.shape.map((dim, axis) => (axes.includes(axis) ? 1 : dim)) };
  if (operator === "ReduceSum") return x.graph.emit(operator, [x, x.graph.integers(...axes)], form);
  return x.graph.emit(operator, [x], form, { axes });
}

/** Sums a gradient over the axes along which `x` was broadcast. */
export function unbroadcast(gradient: Tensor, x: Tensor): Tensor {
  const rank = gradient.shape.length;
  const axes = gradient.shape.flatMap((dim, axis) => (dim !== 1 && (x.shape.at(axis - rank) ?? 1) === 1 ? [axis] : []));
  const summed = axes.length ? reduced("ReduceSum", gradient, axes) : gradient;
  return rank === x.shape.length ? summed : reshapeLike(summed, x);
}

function binary(operator: string, backward: (g: Tensor, a: Tensor, b: Tensor, result: Tensor) => [Tensor, Tensor]) {
  return (a: Tensor, operand: Tensor | number): Tensor => {
    const b = typeof operand === "number" ? a.graph.scalar(operand) : operand;
    const result = a.graph.emit(operator, [a, b], { shape: broadcastShape(a.shape, b.shape), type: a.type });
    return withGradient(result, [a, b], (g) => {
      const [toA, toB] = backward(g, a, b, result);
      return [unbroadcast(toA, a), unbroadcast(toB, b)];
    });
  };
}

type Binary = ReturnType<typeof binary>;
export const add: Binary = binary("Add", (g) => [g, g]);
export const sub: Binary = binary("Sub", (g) => [g, mul(g, -1)]);
export const mul: Binary = binary("Mul", (g, a, b) => [mul(g, b), mul(g, a)]);
export const div: Binary = binary("Div", (g, _, b, result) => [div(g, b), mul(mul(div(g, b), result), -1)]);

export const oneMinus = (x: Tensor) => sub(x.graph.scalar(1), x);

/** 1 where the comparison holds, else 0. Has no gradient. */
export function indicator(a: Tensor, comparison: "Equal" | "Greater", operand: Tensor | number): Tensor {
  const b = typeof operand === "number" ? a.graph.scalar(operand) : operand;
  return cast(a.graph.emit(comparison, [a, b], { shape: broadcastShape(a.shape, b.shape), type: "bool" }), "float32");
}

const spread = (g: Tensor, x: Tensor) => x.graph.emit("Expand", [g, shapeOf(x)], x);

function reduction(operator: string, backward: (g: Tensor, x: Tensor, result: Tensor, axis: number) => Tensor) {
  return (x: Tensor, axis: number, { keepAxis = false } = {}): Tensor => {
    const at = axisOf(x, axis);
    const result = reduced(operator, x, [at]);
    const kept = withGradient(result, [x], (g) => [backward(g, x, result, at)]);
    return keepAxis ? kept : squeeze(kept, at);
  };
}

export const sum = reduction("ReduceSum", spread);

export const mean = reduction("ReduceMean", (g, x, _, axis) => {
  const size = x.graph.emit("Shape", [x], { shape: [1], type: "int64" }, { start: axis, end: axis + 1 });
  return spread(div(g, cast(size, "float32")), x);
});

/** Equal maxima share the gradient. */
export const max = reduction("ReduceMax", (g, x, result, axis) => {
  const winners = indicator(x, "Equal", result);
  return mul(winners, div(g, reduced("ReduceSum", winners, [axis])));
});
