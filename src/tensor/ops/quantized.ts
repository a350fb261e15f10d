import { withGradient } from "../gradients.ts";
import type { Tensor } from "../graph.ts";
import { add, div, mul, sub } from "./arithmetic.ts";
import { overRows } from "./products.ts";

// x86 processors without VNNI add pairs of byte products in 16 bits. With weights up to 64, 2 x 255 x 64 still fits.
const WEIGHT_LIMIT = 64;
const INPUT_LIMIT = 255;
const TINY = 1e-20;

/** From [outputs, inputs] to whole numbers laid out as [inputs, outputs], with each output's scale and sum. */
function quantizeWeights(weight: Float32Array, inputs: number, outputs: number) {
  const whole = new Int8Array(weight.length);
  const scales = new Float32Array(outputs);
  const sums = new Float32Array(outputs);
  for (let output = 0, start = 0; output < outputs; output++, start += inputs) {
    let largest = TINY;
    for (let at = start; at < start + inputs; at++) if (Math.abs(weight[at]) > largest) largest = Math.abs(weight[at]);
    const factor = WEIGHT_LIMIT / largest;
    let sum = 0;
    for (let input = 0; input < inputs; input++) {
      const rounded = Math.floor(weight[start + input] * factor + 0.5);
      whole[input * outputs + output] = rounded;
      sum += rounded;
    }
    scales[output] = 1 / factor;
    sums[output] = sum / factor;
  }
  return { whole, scales, sums };
}

/** Each row's bytes span its own range, so that its result does not depend on the rest of the batch. */
function quantizeRows(rows: Tensor) {
  const { graph } = rows;
  const extreme = (operator: string) => graph.emit(operator, [rows], { shape: [rows.shape[0], 1] }, { axes: [1] });
  const least = extreme("ReduceMin");
  const steps = add(div(sub(extreme("ReduceMax"), least), INPUT_LIMIT), TINY);
  // Zero must fall on a step: most values after an activation lie near it, and would all round the same way.
  const first = graph.emit("Round", [div(least, steps)], steps);
  const scaled = sub(mul(rows, div(graph.scalar(1), steps)), first);
  const bytes = graph.emit("QuantizeLinear", [scaled, graph.scalar(1)], { ...rows, type: "uint8" });
  return { bytes, lows: mul(first, steps), steps };
}

function quantizedProduct(rows: Tensor, weight: Float32Array, outputs: number, bias?: Tensor): Tensor {
  const { graph } = rows;
  const inputs = weight.length / outputs;
  const { whole, scales, sums } = quantizeWeights(weight, inputs, outputs);
  const { bytes, lows, steps } = quantizeRows(rows);
  const form = { shape: [rows.shape[0], outputs] };
  const operands = [bytes, graph.constant(whole, [inputs, outputs], "int8"), graph.scalar(1), graph.constant(scales)];
  const aboveLows = mul(graph.emit("com.microsoft.MatMulIntegerToFloat", operands, form), steps);
  return add(aboveLows, graph.emit("Gemm", [lows, graph.constant(sums, [1, outputs]), bias], form));
}

function transposed(matrix: Float32Array, rows: number): Float32Array {
  const columns = matrix.length / rows;
  const result = new Float32Array(matrix.length);
  for (let at = 0; at < matrix.length; at++) result[(at % columns) * rows + ((at / columns) | 0)] = matrix[at];
  return result;
}

/**
 * `linear` in 8-bit arithmetic, for a frozen `weight` of [outputs, inputs] and a frozen `bias`. The gradient for `x`
 * passes straight through the rounding, and is an 8-bit product too.
 */
export function quantizedLinear(x: Tensor, weight: Float32Array, bias: Tensor): Tensor {
  const [inputs, outputs] = [Number(x.shape.at(-1)), Number(bias.shape[0])];
  return overRows(x, (rows) =>
    withGradient(quantizedProduct(rows, weight, outputs, bias), [rows], (g) => [
      quantizedProduct(g, transposed(weight, outputs), inputs),
    ]),
  );
}
