// Parts that the architectures share. Sequences are [batch, length, channels], and their masks [batch, length].
import { withGradient } from "../../../../tensor/gradients.ts";
import type { Tensor } from "../../../../tensor/graph.ts";
import { conv1d, dense, masked, maskPenalty } from "../../../../tensor/layers.ts";
import { relu, softmax, tanh } from "../../../../tensor/ops/activations.ts";
import { add, mul, sub, sum } from "../../../../tensor/ops/arithmetic.ts";
import { concat, shift, squeeze, unsqueeze } from "../../../../tensor/ops/shape.ts";

/** A sequence and its mask. */
export interface Masked {
  x: Tensor;
  mask: Tensor;
}

/** One rectified convolution per width, side by side: `filters * widths.length` channels. */
export function convolutions({ x, mask }: Masked, name: string, filters: number, widths: readonly number[]): Tensor {
  const zeroPadded = masked(x, mask);
  return relu(concat(widths.map((width, at) => conv1d(zeroPadded, `${name}.${at}`, filters, width))));
}

/** Steps 0, 2, 4 and so on. */
function everyOther(x: Tensor): Tensor {
  const { graph } = x;
  const bounds = [0, 2 ** 31, 1, 2].map((value) => graph.integers(value));
  const result = graph.emit("Slice", [x, ...bounds], { shape: x.shape.with(1, `half ${x.shape[1]}`) });
  return withGradient(result, [x], (gradient) => {
    const list = { shape: [1], type: "int64" } as const;
    const withGaps = concat([gradient, mul(gradient, 0)]);
    const spread = graph.emit("Reshape", [withGaps, graph.integers(0, -1, Number(x.shape[2]))], x);
    const length = graph.emit("Shape", [x], list, { start: 1, end: 2 });
    return [graph.emit("Slice", [spread, graph.integers(0), length, graph.integers(1)], x)];
  });
}

/** Halves the length, keeping the larger of each pair of steps. The values must not be negative. */
export function pooledPairs({ x, mask }: Masked): Masked {
  const first = masked(x, mask);
  const larger = add(first, relu(sub(shift(first, 1, -1), first)));
  return { x: everyOther(larger), mask: squeeze(everyOther(unsqueeze(mask, -1)), -1) };
}

/** Scales each step by a learned share of attention. The scales average 1, so that length does not shrink them. */
export function attended({ x, mask }: Masked, name: string): Tensor {
  const scores = squeeze(dense(tanh(dense(x, `${name}.key`, Number(x.shape[2]))), `${name}.query`, 1), -1);
  const scales = mul(softmax(add(scores, maskPenalty(mask))), sum(mask, 1, { keepAxis: true }));
  return mul(x, unsqueeze(scales, -1));
}
