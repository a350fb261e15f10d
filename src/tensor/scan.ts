import type { Tensor } from "./graph.ts";

type Named<Name extends string> = Record<Name, Tensor>;

export interface ScanStep<State extends string, Output extends string> {
  /** What the next step starts from. */
  next: Named<State>;
  /** Stacked over the steps, and returned. */
  keep: Named<Output>;
}

/**
 * Runs `step` on each slice of `sequences`, which are [length, ...], carrying `initial` along. It has no gradient:
 * a caller writes that as a second scan, `backwards`, whose results still come out in the order of the sequences.
 *
 * @example
 * const { total } = scan({ sum: zero }, { x }, ({ sum, x }) => {
 *   const total = add(sum, x);
 *   return { next: { sum: total }, keep: { total } };
 * });
 */
export function scan<State extends string, Input extends string, Output extends string>(
  initial: Named<State>,
  sequences: Named<Input>,
  step: (values: Named<State | Input>) => ScanStep<State, Output>,
  { backwards = false } = {},
): Named<Output> {
  const stateNames = Object.keys(initial) as State[];
  const states = Object.values<Tensor>(initial);
  const inputs = Object.values<Tensor>(sequences);
  const { graph, shape } = inputs[0];
  const named = (names: string[], tensors: Tensor[]) =>
    Object.fromEntries(names.map((name, at) => [name, tensors[at]]));

  let outputNames: string[] = [];
  const body = graph.body([...states, ...inputs.map((x) => ({ shape: x.shape.slice(1) }))], (slices) => {
    const { next, keep } = step(named([...stateNames, ...Object.keys(sequences)], slices) as Named<State | Input>);
    outputNames = Object.keys(keep);
    const results = [...stateNames.map((name) => next[name]), ...Object.values<Tensor>(keep)];
    // Each output must be a node's own.
    return results.map((x, at) => (results.indexOf(x) < at || slices.includes(x) ? graph.emit("Identity", [x], x) : x));
  });
  const stacks = body.outputs.slice(states.length).map((x) => ({ shape: [shape[0], ...x.shape] }));
  const results = graph.emitMany("Scan", [...states, ...inputs], [...states, ...stacks], {
    body,
    num_scan_inputs: inputs.length,
    scan_input_directions: inputs.map(() => Number(backwards)),
    scan_output_directions: stacks.map(() => Number(backwards)),
  });
  return named(outputNames, results.slice(states.length)) as Named<Output>;
}
