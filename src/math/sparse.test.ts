import fc from "fast-check";
import { expect, test } from "vitest";
import {
  columnCounts,
  fromDense,
  joinColumns,
  keepColumns,
  multiplyDense,
  takeRows,
  toDense,
  transpose,
} from "./sparse.ts";

const cell = fc.constantFrom(0, 0, 0, 1, -2, 0.5);
const tables = fc
  .integer({ min: 1, max: 5 })
  .chain((width) => fc.array(fc.array(cell, { minLength: width, maxLength: width }), { minLength: 1 }));
const dense = (matrix) => [...toDense(matrix)];

test("each operation agrees with the same one on a dense table", () => {
  fc.assert(
    fc.property(tables, (rows) => {
      const width = rows[0].length;
      const matrix = fromDense(rows.flat(), width);
      const columns = rows[0].map((_, column) => rows.map((row) => row[column]));
      const last = rows.length - 1;
      const odd = [...columns.keys()].filter((column) => column % 2).reverse();
      expect(dense(matrix)).toEqual(rows.flat());
      expect(dense(transpose(matrix))).toEqual(columns.flat());
      expect(dense(takeRows(matrix, [last, 0, last]))).toEqual([rows[last], rows[0], rows[last]].flat());
      expect(dense(keepColumns(matrix, odd))).toEqual(rows.flatMap((row) => odd.map((column) => row[column])));
      expect(dense(joinColumns([matrix, matrix]))).toEqual(rows.flatMap((row) => [...row, ...row]));
      expect([...columnCounts(matrix)]).toEqual(columns.map((column) => column.filter(Boolean).length));
      const table = Float32Array.from({ length: 2 * width }, (_, at) => at);
      const product = rows.flatMap((row) =>
        [0, 1].map((k) => row.reduce((sum, x, at) => sum + x * table[2 * at + k], k + 1)),
      );
      expect([...multiplyDense(matrix, table, 2, [1, 2])]).toEqual(product);
    }),
    { seed: 1 },
  );
});
