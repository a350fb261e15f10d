// The network as it is trained. All that it computes from a single word is later folded into that word's table row.
import { withGradient } from "../../../../tensor/gradients.ts";
import type { Graph, Tensor } from "../../../../tensor/graph.ts";
import { dense, maskPenalty } from "../../../../tensor/layers.ts";
import { relu, tanh } from "../../../../tensor/ops/activations.ts";
import { add, max, mul, sum } from "../../../../tensor/ops/arithmetic.ts";
import { dropout } from "../../../../tensor/ops/dropout.ts";
import { matmul } from "../../../../tensor/ops/products.ts";
import { concat, gather, reshape, shapeOf, unsqueeze } from "../../../../tensor/ops/shape.ts";
import { normal } from "../../../../tensor/weights.ts";
import { TAPS } from "./batches.ts";
import { TOTALS } from "./layout.ts";
import { SCOPE_COUNT } from "./scopes.ts";
import type { WordRows } from "./word-table.ts";

export interface Sizes {
  channels: number;
  embeddingSize: number;
  hiddenUnits: number;
  dropout: number;
}

/** Each listed word's taps and totals. They lie between -1 and 1, so that they fit a byte with no calibration. */
export function wordValues(graph: Graph, table: WordRows, sizes: Sizes): { taps: Tensor; totals: Tensor } {
  const embeddings = graph.table("embeddings", [table.counts.length, sizes.embeddingSize], normal(0.02));
  const learned = mul(
    gather(embeddings, graph.input("words", ["words"], "int32")),
    graph.input("trained", ["words", 1]),
  );
  const features = table.vectorSize ? concat([learned, graph.input("vectors", ["words", table.vectorSize])]) : learned;
  const hidden = relu(dense(dropout(features, sizes.dropout), "hidden", sizes.hiddenUnits));
  return { taps: tanh(dense(hidden, "taps", TAPS * sizes.channels)), totals: tanh(dense(hidden, "totals", TOTALS)) };
}

/** [batch, length, channels] to [batch, scopes, channels]. Only the winning windows take a gradient. */
export function maxPerScope(sums: Tensor, inScope: Tensor): Tensor {
  const { graph } = sums;
  const shape = [inScope.shape[0], inScope.shape[1], sums.shape[2]];
  const candidates = add(unsqueeze(sums, 1), unsqueeze(maskPenalty(inScope), -1));
  const winners = graph.emit("ArgMax", [candidates], { shape, type: "int64" }, { axis: 2, keepdims: 0 });
  const maxima = withGradient(
    graph.emit("GatherElements", [sums, winners], { shape }, { axis: 1 }),
    [sums],
    (gradient) => {
      const zeros = graph.emit("ConstantOfShape", [shapeOf(sums)], sums);
      return [graph.emit("ScatterElements", [zeros, winners, gradient], sums, { axis: 1, reduction: "add" })];
    },
  );
  return mul(maxima, max(inScope, 2, { keepAxis: true }));
}

export function logits(graph: Graph, table: WordRows, sizes: Sizes, outputs: number): Tensor {
  const { taps, totals } = wordValues(graph, table, sizes);
  const inScope = graph.input("inScope", ["batch", SCOPE_COUNT, "length"]);
  const windows = gather(
    reshape(taps, ["taps", sizes.channels]),
    graph.input("windows", ["batch", "length", TAPS], "int32"),
  );
  const maxima = relu(maxPerScope(sum(windows, 2), inScope));
  const sums = matmul(inScope, gather(totals, graph.input("middles", ["batch", "length"], "int32")));
  const features = concat([dropout(maxima, sizes.dropout), mul(sums, graph.input("totalScale", ["batch", 1, 1]))]);
  return dense(reshape(features, ["batch", SCOPE_COUNT * (sizes.channels + TOTALS)]), "head", outputs);
}
