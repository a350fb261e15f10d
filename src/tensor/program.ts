import { Random } from "../math/random.ts";
import type { Feeds, Graph, Tensor } from "./graph.ts";
import { type Body, encodeOnnx, isBody, type Node } from "./onnx.ts";
import { openSession, type RuntimeOptions, type Session } from "./runtime.ts";

/** A graph, ready to run. */
export interface Program {
  /** The values of the outputs, in order. `seed` settles the dropout masks. */
  run(feeds: Feeds, seed?: number): Promise<Float32Array[]>;
  /** Frees the runtime's memory and threads. */
  release(): Promise<void>;
}

/** Drops the nodes that no output needs, and adds the names that the rest read to `read`. */
function pruned({ nodes, inputs, outputs }: Body, read: Set<string>): Body {
  for (const { name } of outputs) read.add(name);
  const kept: Node[] = [];
  for (const node of nodes.toReversed()) {
    if (!node.outputs.some((name) => read.has(name))) continue;
    for (const name of node.inputs) read.add(name);
    const attributes = Object.entries(node.attributes).map(([key, value]) => [
      key,
      isBody(value) ? pruned(value, read) : value,
    ]);
    kept.push({ ...node, attributes: Object.fromEntries(attributes) });
  }
  return { nodes: kept.reverse(), inputs, outputs };
}

/**
 * Hands the part of a graph that `outputs` need to the runtime.
 *
 * @example
 * const graph = new Graph();
 * const x = graph.input("x", ["rows", 2]);
 * const program = await compile([matmul(x, x, { transposeA: true })], { threads: 1 });
 * const [gram] = await program.run({ x: { data: Float32Array.of(1, 2, 3, 4), shape: [2, 2] } });
 */
export async function compile(outputs: readonly Tensor[], options: RuntimeOptions): Promise<Program> {
  const { graph } = outputs[0];
  // Each output must be a node's own, and the same tensor may be asked for twice.
  const results = outputs.map((output) => graph.emit("Identity", [output], output));
  const read = new Set<string>();
  const body = pruned({ nodes: graph.nodes, inputs: [], outputs: results }, read);
  const isRead = ({ name }: { name: string }) => read.has(name);
  const inputs = [...graph.inputs.values()].filter(isRead);
  const session = await openSession(encodeOnnx({ ...body, inputs }, graph.constants.filter(isRead)), options);
  return withSources(session, graph.sources);
}

/** Apart from `compile`, so that the program does not keep the graph and its constants alive. */
function withSources(session: Session, sources: Graph["sources"]): Program {
  return {
    run(feeds, seed = 0) {
      const random = new Random(seed);
      const all = { ...feeds };
      for (const [name, draw] of sources) all[name] = draw(random);
      return session.run(all);
    },
    release: session.release,
  };
}
