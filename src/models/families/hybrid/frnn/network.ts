// The recurrent fuzzy network. For input i and rule j, from a membership of 0:
//   d(t) = ((x(t) + feedback * membership(t - 1) - centre) / width)²,  membership(t) = exp(-d(t))
// A rule fires by the product of its last memberships. That underflows, so the rules' shares are a softmax of -Σd.
import { type ColumnMoments, standardize } from "../../../../features/scaling.ts";
import { type SparseMatrix, toDense } from "../../../../math/sparse.ts";
import { feedTable, type Rows } from "../../../../tensor/batches.ts";
import type { Graph, Tensor } from "../../../../tensor/graph.ts";
import { exp, softmax } from "../../../../tensor/ops/activations.ts";
import { add, div, mul, sub, sum } from "../../../../tensor/ops/arithmetic.ts";
import { matmul } from "../../../../tensor/ops/products.ts";
import { slice } from "../../../../tensor/ops/shape.ts";
import { zeros } from "../../../../tensor/weights.ts";

/** In standard deviations of the input. A narrower set would fit single rows. */
export const LEAST_WIDTH = 0.25;

/** Plain data. */
export interface FuzzyNetwork {
  rules: number;
  steps: number;
  classCount: number;
  moments: ColumnMoments;
  /** `consequents` is [rules, classes] and the others [rules, inputs]. A width is `LEAST_WIDTH` + exp(its spread). */
  weights: Record<"centres" | "spreads" | "feedback" | "consequents", Float32Array>;
}

export function standardReadings(readings: SparseMatrix, moments: ColumnMoments): Float32Array {
  return toDense(standardize(readings, moments));
}

export function readingRows(readings: SparseMatrix, { steps, moments }: FuzzyNetwork): Rows {
  const { rows, columns } = readings;
  const table = standardReadings(readings, moments);
  return {
    count: rows / steps,
    feed: (batch) => ({
      readings: { data: feedTable(table, steps * columns, batch).data, shape: [batch.length, steps, columns] },
    }),
  };
}

export function fuzzyLogits(graph: Graph, { rules, steps, classCount, moments }: FuzzyNetwork): Tensor {
  const inputs = moments.means.length;
  const readings = graph.input("readings", ["batch", steps, inputs]);
  const [centres, spreads, feedback] = ["centres", "spreads", "feedback"].map((name) =>
    graph.parameter(name, [rules, inputs], zeros),
  );
  const widths = add(exp(spreads), LEAST_WIDTH);
  const closeness = (step: number, before?: Tensor) => {
    const offset = sub(slice(readings, 1, step, step + 1), centres);
    const gap = div(before ? add(offset, mul(exp(before), feedback)) : offset, widths);
    return mul(mul(gap, gap), -1);
  };
  let logMemberships = closeness(0);
  for (let step = 1; step < steps; step++) logMemberships = closeness(step, logMemberships);
  return matmul(softmax(sum(logMemberships, -1)), graph.parameter("consequents", [rules, classCount], zeros));
}
