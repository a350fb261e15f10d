import type { Tensor } from "../graph.ts";
import { add, div, mul } from "./arithmetic.ts";
import { overRows } from "./products.ts";

// x86 processors without VNNI add pairs of byte products in 16 bits. With weights up to 64, 2 x 255 x 64 still fits.
const WEIGHT_LIMIT = 64;
const INPUT_LIMIT = 127;
const INPUT_ZERO = 128;
const TINY = 1e-20;

/** From [outputs, inputs] to whole numbers laid out as [inputs, outputs], with a scale for each output. */
function quantizeWeights(weight: Float32Array, inputs: number, outputs: number) {
  const whole = new Int8Array(weight.length);
  const scales = new Float32Array(outputs);
  for (let output = 0, start = 0; output < outputs; output++, start += inputs) {
    let largest = TINY;
    for (let at = start; at < start + inputs; at++) largest = Math.max(largest, Math.abs(weight[at]));
    scales[output] = largest / WEIGHT_LIMIT;
    const factor = WEIGHT_LIMIT / largest;
    for (let input = 0; input < inputs; input++) {
      whole[input * outputs + output] = Math.floor(weight[start + input] * factor + 0.5);
    }
  }
  return { whole, scales };
}

/** Each row has a scale of its own, so that its result does not depend on the rest of the batch. */
function quantizeRows(rows: Tensor, zero: Tensor) {
  const { graph } = rows;
  const largest = graph.emit(
    "ReduceMax",
    [graph.emit("Abs", [rows], rows)],
    { shape: [rows.shape[0], 1] },
    { axes: [1] },
  );
  const scales = add(div(largest, INPUT_LIMIT), TINY);
  const bytes = graph.emit("QuantizeLinear", [div(rows, scales), graph.scalar(1), zero], { ...rows, type: "uint8" });
  return { bytes, scales };
}

/** `linear` in 8-bit arithmetic, for a frozen `weight` of [outputs, inputs]. Has no gradient. */
export function quantizedLinear(x: Tensor, weight: Float32Array, bias: Tensor): Tensor {
  const { graph } = x;
  const [inputs, outputs] = [Number(x.shape.at(-1)), Number(bias.shape[0])];
  const { whole, scales } = quantizeWeights(weight, inputs, outputs);
  const zero = graph.once("byte zero", () => graph.constant(Uint8Array.of(INPUT_ZERO), [], "uint8"));
  return overRows(x, (rows) => {
    const input = quantizeRows(rows, zero);
    const operands = [
      input.bytes,
      graph.constant(whole, [inputs, outputs], "int8"),
      graph.scalar(1),
      graph.constant(scales),
      zero,
    ];
    const product = graph.emit("com.microsoft.MatMulIntegerToFloat", operands, { shape: [rows.shape[0], outputs] });
    return add(mul(product, input.scales), bias);
  });
}
