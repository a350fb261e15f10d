// A recipe's features as a network's input. Only a row's entries are fed, and only their weights are updated.
import type { SparseMatrix } from "../../../../math/sparse.ts";
import { type Rows, sequenceRows } from "../../../../tensor/batches.ts";
import type { Graph, Tensor } from "../../../../tensor/graph.ts";
import { add } from "../../../../tensor/ops/arithmetic.ts";
import { matmul } from "../../../../tensor/ops/products.ts";
import { gather, squeeze, unsqueeze } from "../../../../tensor/ops/shape.ts";
import { glorot, zeros } from "../../../../tensor/weights.ts";

/** Feeds what `sparseDense` reads: each row's `columns` and `values`, padded with zeros. */
export function sparseRows({ offsets, indices, values }: SparseMatrix): Rows {
  const entries = sequenceRows({ offsets, ids: indices });
  return {
    ...entries,
    feed(rows) {
      const { ids } = entries.feed(rows);
      const data = new Float32Array(ids.data.length);
      for (const [at, row] of rows.entries())
        data.set(values.subarray(offsets[row], offsets[row + 1]), at * ids.shape[1]);
      return { columns: ids, values: { data, shape: ids.shape } };
    },
  };
}

/** A dense layer on sparse rows of `columns` columns: [batch, units]. */
export function sparseDense(graph: Graph, name: string, columns: number, units: number): Tensor {
  const table = graph.table(`${name}.weight`, [columns, units], glorot);
  const weights = gather(table, graph.input("columns", ["batch", "entries"], "int32"));
  const sums = squeeze(matmul(unsqueeze(graph.input("values", ["batch", "entries"]), 1), weights), 1);
  return add(sums, graph.parameter(`${name}.bias`, [units], zeros));
}
