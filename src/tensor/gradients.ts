import type { Tensor } from "./graph.ts";

/**
 * Defines an operator: `result`, however it was computed, now passes gradients to `inputs` through `backward`,
 * which returns one per input. Gradients that nothing needs are dropped before the graph runs.
 *
 * @example
 * const sin = (x: Tensor) => withGradient(x.graph.emit("Sin", [x], x), [x], (g) => [mul(g, x.graph.emit("Cos", [x], x))]);
 */
export function withGradient(
  result: Tensor,
  inputs: readonly Tensor[],
  backward: (gradient: Tensor) => readonly (Tensor | undefined)[],
): Tensor {
  return { ...result, origin: { inputs, backward } };
}

/** Everything that `output` was computed from, each tensor before those it was computed from. */
function ancestry(output: Tensor): Tensor[] {
  const seen = new Set<Tensor>();
  const order: Tensor[] = [];
  const visit = (tensor: Tensor) => {
    if (seen.has(tensor)) return;
    seen.add(tensor);
    tensor.origin?.inputs.forEach(visit);
    order.push(tensor);
  };
  visit(output);
  return order.reverse();
}

/** Adds the reverse pass to the graph, and returns the gradient of a scalar for every tensor that it depends on. */
export function gradientsOf(loss: Tensor): Map<Tensor, Tensor> {
  const { graph } = loss;
  const gradients = new Map([[loss, graph.scalar(1)]]);
  for (const tensor of ancestry(loss)) {
    const gradient = gradients.get(tensor);
    if (!gradient || !tensor.origin) continue;
    const { inputs, backward } = tensor.origin;
    backward(gradient).forEach((part, index) => {
      if (!part) return;
      const input = inputs[index];
      const earlier = gradients.get(input);
      const total = earlier ? graph.emit("Add", [earlier, part], input) : part;
      gradients.set(input, { ...total, shape: input.shape, origin: undefined });
    });
  }
  return gradients;
}
