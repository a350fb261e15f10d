// A graph under construction: its inputs, weights and nodes. The operators and their gradients are in ops/.
import { Random } from "../math/random.ts";
import type { Attribute, Body, Constant, Data, Dim, ElementType, Node, Value } from "./onnx.ts";
import { type Initializer, sizeOf, type Weights } from "./weights.ts";

export interface Tensor extends Value {
  readonly graph: Graph;
  /** How a gradient passes back through it. Absent on inputs, weights and anything held constant. */
  readonly origin?: {
    inputs: readonly Tensor[];
    backward(gradient: Tensor): readonly (Tensor | undefined)[];
  };
}

/** An input's values for one run. The array is read in place, not copied. */
export interface Feed {
  data: Data;
  shape: readonly number[];
}
export type Feeds = Record<string, Feed>;

export interface Form {
  shape: readonly Dim[];
  /** `float32` unless given. */
  type?: ElementType;
}

export interface Parameter {
  tensor: Tensor;
  data: Float32Array;
  /** Tables only: each look-up's row numbers and result. Only these rows are updated. */
  lookups?: { ids: Tensor; rows: Tensor }[];
}

/**
 * `train` applies dropout. `evaluate` does not, but still reads the weights anew on every run.
 * `predict` builds the weights into the graph, which lets the runtime lay them out for speed.
 */
export type Mode = "train" | "evaluate" | "predict";

type Attributes = Record<string, Attribute>;

export class Graph {
  readonly inputs = new Map<string, Tensor>();
  readonly constants: Constant[] = [];
  readonly nodes: Node[] = [];
  readonly parameters = new Map<string, Parameter>();
  /** Inputs that the graph feeds itself on every run. */
  readonly sources = new Map<string, (random: Random) => Feed>();
  private scope = this.nodes;
  private readonly known = new Map<string, Tensor>();
  private readonly random: Random;
  private count = 0;

  /** Weights that a parameter finds missing from `weights` are drawn from `seed` and added to it. */
  constructor(
    readonly mode: Mode = "predict",
    readonly weights: Weights = {},
    seed = 0,
  ) {
    this.random = new Random(seed);
  }

  /** Asking twice for a name gives the same input. */
  input(name: string, shape: readonly Dim[], type: ElementType = "float32"): Tensor {
    const input = this.inputs.get(name) ?? { graph: this, name, shape, type };
    this.inputs.set(name, input);
    return input;
  }

  /** An input that `draw` supplies on every run. */
  source(shape: readonly number[], draw: (random: Random) => Float32Array): Tensor {
    const { name } = this.fresh({ shape });
    this.sources.set(name, (random) => ({ data: draw(random), shape }));
    return this.input(name, shape);
  }

  constant(data: Data, shape: readonly number[] = [data.length], type: ElementType = "float32"): Tensor {
    const tensor = this.fresh({ shape, type });
    this.constants.push({ ...tensor, data });
    return tensor;
  }

  scalar(value: number): Tensor {
    return this.once(`scalar ${value}`, () => this.constant(Float32Array.of(value), []));
  }

  /** A list of 64-bit integers, as ONNX takes axes and sizes. */
  integers(...values: number[]): Tensor {
    const make = () => this.constant(BigInt64Array.from(values, BigInt), [values.length], "int64");
    return this.once(`integers ${values}`, make);
  }

  /** A trained weight. Asking twice for a name shares it. */
  parameter(name: string, shape: readonly number[], initialize: Initializer): Tensor {
    return this.weight(name, shape, initialize, false);
  }

  /** A trained embedding table, for `gather` alone. A step updates only the rows that it looked up. */
  table(name: string, shape: readonly [number, number], initialize: Initializer): Tensor {
    return this.weight(name, shape, initialize, true);
  }

  /** Adds an ONNX node with no gradient; `withGradient` gives it one. An undefined input is one left out. */
  emit(operator: string, inputs: readonly (Tensor | undefined)[], form: Form, attributes: Attributes = {}): Tensor {
    return this.emitMany(operator, inputs, [form], attributes)[0];
  }

  emitMany(operator: string, inputs: readonly (Tensor | undefined)[], forms: Form[], attributes: Attributes = {}) {
    const outputs = forms.map((form) => this.fresh(form));
    const names = (tensors: typeof inputs) => tensors.map((tensor) => tensor?.name ?? "");
    this.scope.push({ operator, inputs: names(inputs), outputs: names(outputs), attributes });
    return outputs;
  }

  /** The `body` attribute of a Scan or Loop. `build` may use any tensor made outside it. */
  body(forms: Form[], build: (inputs: Tensor[]) => Tensor[]): Body {
    const inputs = forms.map((form) => this.fresh(form));
    const nodes: Node[] = [];
    const outputs = this.within(nodes, () => build(inputs));
    return { nodes, inputs, outputs };
  }

  /** Makes a tensor once per key, outside any body. */
  once(key: string, make: () => Tensor): Tensor {
    const tensor = this.known.get(key) ?? this.within(this.nodes, make);
    this.known.set(key, tensor);
    return tensor;
  }

  private within<Result>(scope: Node[], build: () => Result): Result {
    const outer = this.scope;
    this.scope = scope;
    const result = build();
    this.scope = outer;
    return result;
  }

  private fresh({ shape, type = "float32" }: Form): Tensor {
    return { graph: this, name: `#${this.count++}`, shape, type };
  }

  private weight(name: string, shape: readonly number[], initialize: Initializer, isTable: boolean): Tensor {
    return this.once(`weight ${name}`, () => {
      this.weights[name] ??= initialize(shape, this.random);
      const data = this.weights[name];
      if (data.length !== sizeOf(shape)) {
        throw new Error(`The weight ${name} has ${data.length} values, but its shape is ${shape.join(" x ")}.`);
      }
      // A table gains nothing from being built in, and would be copied.
      const tensor = this.mode === "predict" && !isTable ? this.constant(data, shape) : this.source(shape, () => data);
      this.parameters.set(name, { tensor, data, lookups: isTable ? [] : undefined });
      return tensor;
    });
  }
}
