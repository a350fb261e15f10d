// One graph gives a batch's loss, its accuracy and the gradient of every weight.
import { gradientsOf } from "./gradients.ts";
import type { Feeds, Graph, Tensor } from "./graph.ts";
import type { Gradient } from "./optimizers.ts";
import { compile } from "./program.ts";
import type { RuntimeOptions } from "./runtime.ts";

/** Builds a network and its loss. Both results are scalars: means over the batch. */
export type Objective = (graph: Graph) => { loss: Tensor; accuracy: Tensor };

export interface StepResult {
  loss: number;
  accuracy: number;
  /** Empty unless the graph is in training mode. */
  gradients: Gradient[];
}

export interface Step {
  run(feeds: Feeds, seed?: number): Promise<StepResult>;
  release(): Promise<void>;
}

/** Sums the gradients of look-ups that named the same row. In place, since fresh memory costs more than the sums. */
function mergeRows(ids: ArrayLike<number>, values: Float32Array, width: number): Pick<Gradient, "rows" | "values"> {
  const slots = new Map<number, number>();
  for (let lookup = 0, from = 0; lookup < ids.length; lookup++, from += width) {
    const slot = slots.get(ids[lookup]);
    if (slot === undefined) {
      values.copyWithin(slots.size * width, from, from + width);
      slots.set(ids[lookup], slots.size);
    } else {
      for (let at = 0; at < width; at++) values[slot * width + at] += values[from + at];
    }
  }
  return { rows: Int32Array.from(slots.keys()), values: values.subarray(0, slots.size * width) };
}

function endToEnd(parts: Tensor[]): Tensor {
  const [{ graph, type }] = parts;
  const form = { shape: ["values"], type };
  const flat = parts.map((part) => graph.emit("Reshape", [part, graph.integers(-1)], form));
  return parts.length === 1 ? parts[0] : graph.emit("Concat", flat, form, { axis: 0 });
}

/** For each weight that the loss depends on, the tensors that make up its gradient. */
function gradientParts(loss: Tensor) {
  const gradients = gradientsOf(loss);
  return [...loss.graph.parameters].flatMap(([name, { tensor, lookups }]) => {
    const whole = gradients.get(tensor);
    if (lookups && whole) throw new Error(`The table ${name} may only be read with gather.`);
    const used = lookups?.filter(({ rows }) => gradients.has(rows)) ?? [];
    const looked = used.length
      ? [used.map(({ ids }) => ids), used.map(({ rows }) => gradients.get(rows) as Tensor)]
      : [];
    const tensors = whole ? [whole] : looked.map(endToEnd);
    return tensors.length ? [{ name, tensors, shape: tensor.shape, isTable: Boolean(lookups) }] : [];
  });
}

export async function compileStep(objective: Objective, graph: Graph, options: RuntimeOptions): Promise<Step> {
  const { loss, accuracy } = objective(graph);
  const parts = graph.mode === "train" ? gradientParts(loss) : [];
  const program = await compile([loss, accuracy, ...parts.flatMap(({ tensors }) => tensors)], options);
  return {
    async run(feeds, seed) {
      const [[loss], [accuracy], ...rest] = await program.run(feeds, seed);
      const gradients = parts.map(({ name, tensors, shape, isTable }) => {
        const own = rest.splice(0, tensors.length);
        const slopes = isTable ? mergeRows(own[0], own[1], Number(shape[1])) : { values: own[0] };
        return { name, decays: shape.length > 1, ...slopes };
      });
      return { loss, accuracy, gradients };
    },
    release: program.release,
  };
}
