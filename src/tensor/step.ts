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

/** Sums the gradients of look-ups that named the same row. `lookups` alternates row numbers and their gradients. */
function mergeRows(lookups: ArrayLike<number>[], width: number): Pick<Gradient, "rows" | "values"> {
  const slots = new Map<number, number>();
  for (let lookup = 0; lookup < lookups.length; lookup += 2) {
    const ids = lookups[lookup];
    for (let at = 0; at < ids.length; at++) if (!slots.has(ids[at])) slots.set(ids[at], slots.size);
  }
  const values = new Float32Array(slots.size * width);
  for (let lookup = 0; lookup < lookups.length; lookup += 2) {
    const [ids, slopes] = [lookups[lookup], lookups[lookup + 1]];
    for (let at = 0, from = 0; at < ids.length; at++) {
      const start = (slots.get(ids[at]) as number) * width;
      for (let to = start; to < start + width; to++) values[to] += slopes[from++];
    }
  }
  return { rows: Int32Array.from(slots.keys()), values };
}

/** For each weight that the loss depends on, the tensors that make up its gradient. */
function gradientParts(loss: Tensor) {
  const gradients = gradientsOf(loss);
  return [...loss.graph.parameters].flatMap(([name, { tensor, lookups }]) => {
    const whole = gradients.get(tensor);
    if (lookups && whole) throw new Error(`The table ${name} may only be read with gather.`);
    const looked = lookups?.flatMap(({ ids, rows }) =>
      gradients.has(rows) ? [ids, gradients.get(rows) as Tensor] : [],
    );
    const tensors = looked ?? (whole ? [whole] : []);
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
        return { name, decays: shape.length > 1, ...(isTable ? mergeRows(own, Number(shape[1])) : { values: own[0] }) };
      });
      return { loss, accuracy, gradients };
    },
    release: program.release,
  };
}
