// Each takes logits and targets of the same shape, with the classes last, and gives one value per row.
import type { Tensor } from "./graph.ts";
import { logSoftmax, softplus } from "./ops/activations.ts";
import { indicator, mean, mul, sub, sum } from "./ops/arithmetic.ts";

/** The targets are probabilities. A row of zeros costs nothing, which suits padding. */
export function softmaxLoss(logits: Tensor, targets: Tensor): Tensor {
  return mul(sum(mul(logSoftmax(logits), targets), -1), -1);
}

/** Binary cross-entropy, averaged over the labels. */
export function sigmoidLoss(logits: Tensor, targets: Tensor): Tensor {
  return mean(sub(softplus(logits), mul(logits, targets)), -1);
}

/** 1 where the strongest logit is the strongest target. */
export function classHits(logits: Tensor, targets: Tensor): Tensor {
  const form = { shape: logits.shape.slice(0, -1), type: "int64" } as const;
  const strongest = (x: Tensor) => x.graph.emit("ArgMax", [x], form, { axis: -1, keepdims: 0 });
  return indicator(strongest(logits), "Equal", strongest(targets));
}

/** The share of labels on the right side of one half. */
export function labelHits(logits: Tensor, targets: Tensor): Tensor {
  return mean(indicator(indicator(logits, "Greater", 0), "Equal", indicator(targets, "Greater", 0.5)), -1);
}
