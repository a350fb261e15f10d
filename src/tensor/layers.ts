// Layers that own their weights, and pooling over padded sequences. A mask is [batch, length]: 1 for a token, 0 for padding.
import type { Tensor } from "./graph.ts";
import { add, div, indicator, max, mul, sub, sum } from "./ops/arithmetic.ts";
import { linear } from "./ops/products.ts";
import { concat, shift, unsqueeze } from "./ops/shape.ts";
import { glorot, type Initializer, zeros } from "./weights.ts";

const FAR_BELOW = 1e9;

/** Its weights are `NAME.weight`, [inputs, units], and `NAME.bias`. */
export function dense(x: Tensor, name: string, units: number, initialize: Initializer = glorot): Tensor {
  const weight = x.graph.parameter(`${name}.weight`, [Number(x.shape.at(-1)), units], initialize);
  return linear(x, weight, x.graph.parameter(`${name}.bias`, [units], zeros));
}

/**
 * A centred convolution along the length of [batch, length, channels], with zeros beyond both ends. Padding must be
 * zero already (see `masked`). `NAME.weight` is [width * channels, filters], the earliest token's channels first.
 */
export function conv1d(x: Tensor, name: string, filters: number, width: number): Tensor {
  const windows = Array.from({ length: width }, (_, tap) => shift(x, 1, ((width - 1) >> 1) - tap));
  return dense(concat(windows), name, filters);
}

/** Zeroes the padding of [batch, length, channels]. */
export function masked(x: Tensor, mask: Tensor): Tensor {
  return mul(x, unsqueeze(mask, -1));
}

/** What to add to scores so that padding never wins a maximum or a softmax. */
export function maskPenalty(mask: Tensor): Tensor {
  return mul(sub(mask, 1), FAR_BELOW);
}

/** [batch, length, channels] to [batch, channels]. A row with no tokens gives zeros. */
export function maskedMax(x: Tensor, mask: Tensor): Tensor {
  return mul(max(add(x, unsqueeze(maskPenalty(mask), -1)), 1), max(mask, 1, { keepAxis: true }));
}

/** [batch, length, channels] to [batch, channels]. A row with no tokens gives zeros. */
export function maskedMean(x: Tensor, mask: Tensor): Tensor {
  const counts = sum(mask, 1, { keepAxis: true });
  return div(sum(masked(x, mask), 1), add(counts, indicator(counts, "Equal", 0)));
}
