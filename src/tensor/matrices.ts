// Products of plain matrices, for algorithms that run in TypeScript between them.
import { Graph } from "./graph.ts";
import { matmul } from "./ops/products.ts";
import { compile } from "./program.ts";
import type { RuntimeOptions } from "./runtime.ts";

/** Row-major. It can be fed to a graph as it is. */
export interface Matrix {
  data: Float32Array;
  shape: readonly [rows: number, columns: number];
}

export interface Products {
  times(a: Matrix, b: Matrix): Promise<Matrix>;
  /** The transpose of `a`, times `b`. */
  transposedTimes(a: Matrix, b: Matrix): Promise<Matrix>;
}

export function matrixOf(data: Float32Array, columns: number): Matrix {
  return { data, shape: [data.length / columns, columns] };
}

export function stackRows(rows: readonly Float32Array[], columns: number): Matrix {
  const data = new Float32Array(rows.length * columns);
  for (const [at, row] of rows.entries()) data.set(row, at * columns);
  return matrixOf(data, columns);
}

/** How the runtime splits work between threads can change a result's last digit, and so a model's file. */
export const repeatable = ({ device }: RuntimeOptions): RuntimeOptions => ({ device, threads: 1 });

/** Lends the products to `work`, and frees the runtime when it ends. */
export async function withProducts<Result>(options: RuntimeOptions, work: (products: Products) => Promise<Result>) {
  const programs = await Promise.all(
    [false, true].map((transposeA) => {
      const graph = new Graph();
      const [a, b] = ["a", "b"].map((name) => graph.input(name, ["rows", "columns"]));
      return compile([matmul(a, b, { transposeA })], repeatable(options));
    }),
  );
  const [times, transposedTimes] = programs.map((program) => async (a: Matrix, b: Matrix) => {
    const [data] = await program.run({ a, b });
    return matrixOf(data, b.shape[1]);
  });
  try {
    return await work({ times, transposedTimes });
  } finally {
    await Promise.all(programs.map((program) => program.release()));
  }
}
