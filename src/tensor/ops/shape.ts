// Operators that move values without changing them.
import { withGradient } from "../gradients.ts";
import type { Graph, Tensor } from "../graph.ts";
import { type Dim, ELEMENT_TYPES, type ElementType } from "../onnx.ts";

const TO_THE_END = 2 ** 31;

/** An axis counted from the front; -1 is the last. */
export const axisOf = (x: Tensor, axis: number) => (axis < 0 ? axis + x.shape.length : axis);

/** A tensor's shape at run time. */
export function shapeOf(x: Tensor): Tensor {
  if (x.shape.every((dim) => typeof dim === "number")) return x.graph.integers(...x.shape);
  return x.graph.emit("Shape", [x], { shape: [x.shape.length], type: "int64" });
}

/** The run-time size of a dimension that one of the graph's inputs names, or -1 for "whatever is left". */
function sizeOfDim(graph: Graph, dim: Dim): Tensor {
  if (typeof dim === "number") return graph.integers(dim);
  const input = [...graph.inputs.values()].find(({ shape }) => shape.includes(dim));
  if (!input) return graph.integers(-1);
  const start = input.shape.indexOf(dim);
  const form = { shape: [1], type: "int64" } as const;
  return graph.once(`size ${dim}`, () => graph.emit("Shape", [input], form, { start, end: start + 1 }));
}

/** Dimensions as a run-time list of sizes. */
export function sizesOf(graph: Graph, shape: readonly Dim[]): Tensor {
  if (shape.every((dim) => typeof dim === "number")) return graph.integers(...shape);
  const sizes = shape.map((dim) => sizeOfDim(graph, dim));
  const join = () => graph.emit("Concat", sizes, { shape: [shape.length], type: "int64" }, { axis: 0 });
  return graph.once(`sizes ${sizes.map(({ name }) => name)}`, join);
}

export function reshapeLike(x: Tensor, model: Tensor): Tensor {
  const result = x.graph.emit("Reshape", [x, shapeOf(model)], { shape: model.shape, type: x.type });
  return withGradient(result, [x], (g) => [reshapeLike(g, x)]);
}

/** Named sizes are taken from the graph's inputs. One name that no input has stands for whatever is left. */
export function reshape(x: Tensor, shape: readonly Dim[]): Tensor {
  const result = x.graph.emit("Reshape", [x, sizesOf(x.graph, shape)], { shape, type: x.type });
  return withGradient(result, [x], (g) => [reshapeLike(g, x)]);
}

/** Inserts an axis of size 1, which stands at `axis` in the result. */
export function unsqueeze(x: Tensor, axis: number): Tensor {
  const at = axis < 0 ? axis + x.shape.length + 1 : axis;
  const form = { shape: x.shape.toSpliced(at, 0, 1), type: x.type };
  return withGradient(x.graph.emit("Unsqueeze", [x, x.graph.integers(at)], form), [x], (g) => [squeeze(g, at)]);
}

export function squeeze(x: Tensor, axis: number): Tensor {
  const at = axisOf(x, axis);
  const form = { shape: x.shape.toSpliced(at, 1), type: x.type };
  return withGradient(x.graph.emit("Squeeze", [x, x.graph.integers(at)], form), [x], (g) => [unsqueeze(g, at)]);
}

export function transpose(x: Tensor, order: readonly number[]): Tensor {
  const form = { shape: order.map((axis) => x.shape[axis]), type: x.type };
  const inverse = order.map((_, axis) => order.indexOf(axis));
  return withGradient(x.graph.emit("Transpose", [x], form, { perm: order }), [x], (g) => [transpose(g, inverse)]);
}

/** Joins tensors along an axis of fixed size. */
export function concat(parts: readonly Tensor[], axis = -1): Tensor {
  const [first] = parts;
  const at = axisOf(first, axis);
  const sizes = parts.map(({ shape }) => Number(shape[at]));
  const total = sizes.reduce((sum, size) => sum + size);
  const result = first.graph.emit("Concat", parts, { ...first, shape: first.shape.with(at, total) }, { axis: at });
  return withGradient(result, parts, (g) =>
    first.graph.emitMany("Split", [g, first.graph.integers(...sizes)], [...parts], { axis: at }),
  );
}

/** Adds zeros at each end of an axis. */
function padded(x: Tensor, axis: number, before: number, after: number, size: Dim): Tensor {
  const only = (count: number) => x.shape.map((_, at) => (at === axis ? count : 0));
  const counts = x.graph.integers(...only(before), ...only(after));
  return x.graph.emit("Pad", [x, counts], { ...x, shape: x.shape.with(axis, size) });
}

function cut(x: Tensor, axis: number, start: number, end: number, size: Dim): Tensor {
  const bounds = [start, end, axis].map((value) => x.graph.integers(value));
  return x.graph.emit("Slice", [x, ...bounds], { ...x, shape: x.shape.with(axis, size) });
}

/** The entries from `start` up to `end` of an axis. Both count from the front. */
export function slice(x: Tensor, axis: number, start: number, end: number): Tensor {
  const { graph, shape } = x;
  const at = axisOf(x, axis);
  return withGradient(cut(x, at, start, end, end - start), [x], (g) => {
    const before = graph.integers(...shape.map((_, each) => (each === at ? start : 0)));
    const missing = graph.emit("Sub", [shapeOf(x), shapeOf(g)], before);
    const after = graph.emit("Sub", [missing, before], before);
    const counts = graph.emit("Concat", [before, after], { shape: [2 * shape.length], type: "int64" }, { axis: 0 });
    return [graph.emit("Pad", [g, counts], x)];
  });
}

/** Moves values `by` places later along an axis (earlier when negative), filling with zeros. */
export function shift(x: Tensor, axis: number, by: number): Tensor {
  if (by === 0) return x;
  const at = axisOf(x, axis);
  const longer = padded(x, at, Math.max(by, 0), Math.max(-by, 0), "padded");
  const result = by > 0 ? cut(longer, at, 0, -by, x.shape[at]) : cut(longer, at, -by, TO_THE_END, x.shape[at]);
  return withGradient(result, [x], (g) => [shift(g, at, -by)]);
}

/** Has no gradient. */
export function cast(x: Tensor, type: ElementType): Tensor {
  return x.graph.emit("Cast", [x], { shape: x.shape, type }, { to: ELEMENT_TYPES[type] });
}

/** The rows of `x` that `ids` (int32, of any shape) name. `x` is an embedding table or any other matrix. */
export function gather(x: Tensor, ids: Tensor): Tensor {
  const { graph } = x;
  const rows = graph.emit("Gather", [x, ids], { shape: [...ids.shape, ...x.shape.slice(1)], type: x.type });
  const lookups = [...graph.parameters.values()].find(({ tensor }) => tensor === x)?.lookups;
  if (lookups) {
    lookups.push({ ids, rows });
    return rows;
  }
  return withGradient(rows, [x], (g) => {
    const flat = reshape(g, ["gathered", x.shape[1]]);
    const targets = graph.emit("Expand", [reshape(ids, ["gathered", 1]), shapeOf(flat)], { ...flat, type: ids.type });
    const empty = graph.emit("ConstantOfShape", [shapeOf(x)], x);
    // ScatterND is quicker, but its threads race when a row is named twice.
    return [graph.emit("ScatterElements", [empty, targets, flat], x, { axis: 0, reduction: "add" })];
  });
}
