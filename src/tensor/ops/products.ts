import { withGradient } from "../gradients.ts";
import type { Tensor } from "../graph.ts";
import { unbroadcast } from "./arithmetic.ts";
import { reshape, shapeOf } from "./shape.ts";

export interface ProductOptions {
  transposeA?: boolean;
  transposeB?: boolean;
  scale?: number;
}

function product(a: Tensor, b: Tensor, options: ProductOptions, bias?: Tensor): Tensor {
  const { transposeA = false, transposeB = false, scale = 1 } = options;
  const [rows, inner] = transposeA ? a.shape.slice(-2).reverse() : a.shape.slice(-2);
  const [otherInner, columns] = transposeB ? b.shape.slice(-2).reverse() : b.shape.slice(-2);
  if (a.shape.length !== b.shape.length || (typeof inner === "number" && inner !== otherInner)) {
    throw new Error(`Cannot multiply the shapes [${a.shape}] and [${b.shape}].`);
  }
  const operator = a.shape.length === 2 ? "Gemm" : "com.microsoft.FusedMatMul";
  const inputs = bias ? [a, b, bias] : [a, b];
  const attributes = { transA: Number(transposeA), transB: Number(transposeB), alpha: { float: scale } };
  const result = a.graph.emit(operator, inputs, { shape: [...a.shape.slice(0, -2), rows, columns] }, attributes);
  return withGradient(result, inputs, (g) => [
    transposeA
      ? product(b, g, { transposeA: transposeB, transposeB: true, scale })
      : product(g, b, { transposeB: !transposeB, scale }),
    transposeB
      ? product(g, a, { transposeA: true, transposeB: transposeA, scale })
      : product(a, g, { transposeA: !transposeA, scale }),
    bias && unbroadcast(g, bias),
  ]);
}

/** Applies a function of matrices to the last axis of `x`, so that a stack of products runs as one large one. */
export function overRows(x: Tensor, apply: (rows: Tensor) => Tensor): Tensor {
  if (x.shape.length === 2) return apply(x);
  const { graph } = x;
  const flat = apply(reshape(x, ["flattened", ...x.shape.slice(-1)]));
  const list = (length: number) => ({ shape: [length], type: "int64" }) as const;
  const leading = graph.emit("Shape", [x], list(x.shape.length - 1), { end: -1 });
  const sizes = graph.emit("Concat", [leading, graph.integers(Number(flat.shape[1]))], list(x.shape.length), {
    axis: 0,
  });
  const result = graph.emit("Reshape", [flat, sizes], { shape: x.shape.with(-1, flat.shape[1]) });
  return withGradient(result, [flat], (g) => [graph.emit("Reshape", [g, shapeOf(flat)], flat)]);
}

/** The product of two matrices, of two equal stacks of matrices, or of any tensor's last axis and a matrix. */
export function matmul(a: Tensor, b: Tensor, options: ProductOptions = {}): Tensor {
  return b.shape.length === 2 ? overRows(a, (rows) => product(rows, b, options)) : product(a, b, options);
}

/** `x` times `weight` ([inputs, outputs], or the reverse with `transposeB`), plus `bias`. */
export function linear(x: Tensor, weight: Tensor, bias: Tensor, options: ProductOptions = {}): Tensor {
  return overRows(x, (rows) => product(rows, weight, options, bias));
}
