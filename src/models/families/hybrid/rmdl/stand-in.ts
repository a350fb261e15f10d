// Stands in for AlexNet: its five convolutions at a quarter of the width, pretrained on pictures of reviews by
// scripts/models/alexnet-stand-in.ts. It has none of AlexNet's weights.
import { readModelFile } from "../../../../base/model-file.ts";
import { once } from "../../../../base/once.ts";
import { packageFile } from "../../../../base/package.ts";
import type { Tensor } from "../../../../tensor/graph.ts";
import { relu } from "../../../../tensor/ops/activations.ts";
import { conv2d, maxPool2d } from "../../../../tensor/ops/images.ts";
import { reshape } from "../../../../tensor/ops/shape.ts";
import { normal, type Weights, zeros } from "../../../../tensor/weights.ts";
import type { PieceSpace } from "./pieces.ts";

export const STAND_IN_FILE = "assets/alexnet-stand-in.tm";

export interface StandIn {
  /** How the pictures that it learned from were drawn. */
  space: PieceSpace;
  weights: Weights;
}

const LAYERS = [
  { filters: 24, size: 11, stride: 4, padding: 2, pooled: true },
  { filters: 64, size: 5, padding: 2, pooled: true },
  { filters: 96, size: 3, padding: 1 },
  { filters: 96, size: 3, padding: 1 },
  { filters: 64, size: 3, padding: 1, pooled: true },
];

export const shippedStandIn = once(() => readModelFile<StandIn>(packageFile(STAND_IN_FILE)));

/** The last pooling leaves one value per filter of a 64 by 64 picture. */
export function standInFeatures(pictures: Tensor): Tensor {
  const { graph } = pictures;
  let x = pictures;
  for (const [depth, { filters, size, pooled, ...stepping }] of LAYERS.entries()) {
    const channels = Number(x.shape[1]);
    const start = normal(Math.sqrt(2 / (channels * size * size)));
    const kernels = graph.parameter(`conv.${depth}.weight`, [filters, channels, size, size], start);
    x = relu(conv2d(x, kernels, graph.parameter(`conv.${depth}.bias`, [filters], zeros), stepping));
    if (pooled) x = maxPool2d(x, 3, { stride: 2 });
  }
  return reshape(x, x.shape.slice(0, 2));
}
