import { withGradient } from "../gradients.ts";
import type { Tensor } from "../graph.ts";
import { add, div, indicator, mean, mul, oneMinus, sub, sum, unbroadcast } from "./arithmetic.ts";

function unary(operator: string, backward: (g: Tensor, x: Tensor, y: Tensor) => Tensor) {
  return (x: Tensor): Tensor => {
    const y = x.graph.emit(operator, [x], x);
    return withGradient(y, [x], (g) => [backward(g, x, y)]);
  };
}

const rowSums = (x: Tensor) => sum(x, -1, { keepAxis: true });
const rowMeans = (x: Tensor) => mean(x, -1, { keepAxis: true });

export const exp = unary("Exp", (g, _, y) => mul(g, y));
export const sqrt = unary("Sqrt", (g, _, y) => div(mul(g, 0.5), y));
export const relu = unary("Relu", (g, _, y) => mul(g, indicator(y, "Greater", 0)));
export const tanh = unary("Tanh", (g, _, y) => mul(g, oneMinus(mul(y, y))));
export const sigmoid = unary("Sigmoid", (g, _, y) => mul(g, mul(y, oneMinus(y))));
export const softplus = unary("Softplus", (g, x) => mul(g, sigmoid(x)));

/** Along the last axis. */
export const softmax = unary("Softmax", (g, _, y) => mul(y, sub(g, rowSums(mul(g, y)))));
export const logSoftmax = unary("LogSoftmax", (g, _, y) => sub(g, mul(exp(y), rowSums(g))));

/** The exact form: x times the normal distribution function. */
export const gelu = unary("com.microsoft.Gelu", (g, x) => {
  const scaled = mul(x, Math.SQRT1_2);
  const distribution = add(mul(x.graph.emit("Erf", [scaled], x), 0.5), 0.5);
  const density = exp(add(mul(mul(x, x), -0.5), -0.5 * Math.log(2 * Math.PI)));
  return mul(g, add(distribution, mul(x, density)));
});

/** Along the last axis. */
export function layerNorm(x: Tensor, gain: Tensor, bias: Tensor, epsilon: number): Tensor {
  const perRow = { shape: x.shape.with(-1, 1) };
  const forms = x.graph.mode === "train" ? [x, perRow, perRow] : [x];
  const attributes = { epsilon: { float: epsilon } };
  const [y, centre, inverseDeviation] = x.graph.emitMany("LayerNormalization", [x, gain, bias], forms, attributes);
  return withGradient(y, [x, gain, bias], (g) => {
    const standard = mul(sub(x, centre), inverseDeviation);
    const toStandard = mul(g, gain);
    const alongStandard = mul(standard, rowMeans(mul(toStandard, standard)));
    const toX = mul(sub(sub(toStandard, rowMeans(toStandard)), alongStandard), inverseDeviation);
    return [toX, unbroadcast(mul(g, standard), gain), unbroadcast(g, bias)];
  });
}
