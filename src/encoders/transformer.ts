// BERT's encoder as a graph, frozen or with some of its weights in training.
import { InputError } from "../base/errors.ts";
import type { Graph, Tensor } from "../tensor/graph.ts";
import { maskPenalty } from "../tensor/layers.ts";
import { gelu, layerNorm, relu, softmax, tanh } from "../tensor/ops/activations.ts";
import { add } from "../tensor/ops/arithmetic.ts";
import { dropout } from "../tensor/ops/dropout.ts";
import { linear, matmul } from "../tensor/ops/products.ts";
import { quantizedLinear } from "../tensor/ops/quantized.ts";
import { gather, reshape, sizesOf, slice, squeeze, transpose } from "../tensor/ops/shape.ts";
import { sizeOf } from "../tensor/weights.ts";
import { adapterOutput } from "./adapters.ts";
import type { Pretrained } from "./pretrained.ts";
import { pickRows, type Tuning, WORD_TABLE } from "./tuning.ts";

export type Precision = "fp32" | "int8";

export interface TransformerOptions {
  /** What is trained. Without it, every weight is frozen. */
  tuning?: Tuning;
  /** Returns only the first token's state, [batch, 1, width], which spares most of the last layer's work. */
  firstTokenOnly?: boolean;
  /** `int8` applies to the frozen weights. */
  precision?: Precision;
}

const HEADS_FIRST = [0, 2, 1, 3];

/** The weights of one part of the encoder, which is trained whole, trained through adapters, or frozen. */
class Part {
  constructor(
    private readonly graph: Graph,
    private readonly encoder: Pretrained,
    private readonly options: TransformerOptions,
    private readonly isTuned: boolean,
    private readonly prefix = "",
  ) {}

  /** Whether the encoder's own weights change. */
  private get trained(): boolean {
    return this.isTuned && !this.options.tuning?.rank;
  }

  private read(name: string, shape: number[]): Float32Array {
    const values = this.encoder.read(this.prefix + name);
    if (values.length === sizeOf(shape)) return values;
    throw new InputError(
      `In ${this.encoder.files.name}, the size of ${this.prefix + name} is not what config.json says.`,
    );
  }

  weight(name: string, ...shape: number[]): Tensor {
    const read = () => this.read(name, shape);
    return this.trained ? this.graph.parameter(this.prefix + name, shape, read) : this.graph.constant(read(), shape);
  }

  lookUp(name: string, rows: number, ids: Tensor): Tensor {
    const shape: [number, number] = [rows, this.encoder.config.width];
    if (this.trained)
      return gather(
        this.graph.table(name, shape, () => this.read(name, shape)),
        ids,
      );
    const values = this.read(name, shape);
    return gather(
      this.graph.source(shape, () => values),
      ids,
    );
  }

  dense(x: Tensor, name: string, units: number): Tensor {
    const rank = this.isTuned && this.options.tuning?.rank;
    const output = this.product(x, name, units);
    return rank ? add(output, adapterOutput(x, this.prefix + name, units, rank)) : output;
  }

  private product(x: Tensor, name: string, units: number): Tensor {
    const shape = [units, Number(x.shape.at(-1))];
    const bias = this.weight(`${name}.bias`, units);
    if (this.options.precision === "int8" && !this.trained)
      return quantizedLinear(x, this.read(`${name}.weight`, shape), bias);
    return linear(x, this.weight(`${name}.weight`, ...shape), bias, { transposeB: true });
  }

  normalize(x: Tensor, name: string): Tensor {
    const { width, epsilon } = this.encoder.config;
    return layerNorm(x, this.weight(`${name}.weight`, width), this.weight(`${name}.bias`, width), epsilon);
  }

  dropout(x: Tensor): Tensor {
    return dropout(x, this.isTuned ? (this.options.tuning?.dropout ?? 0) : 0);
  }
}

/** Only the words in `words` have a trained row, so the table, its moments and the model file all stay small. */
function trainedWords(graph: Graph, encoder: Pretrained, words: Int32Array, ids: Tensor): Tensor {
  const { vocabulary, width } = encoder.config;
  const places = new Int32Array(vocabulary);
  for (const [place, word] of words.entries()) places[word] = place;
  const table = graph.table(WORD_TABLE, [words.length, width], () => pickRows(encoder, words));
  return gather(table, gather(graph.constant(places, [vocabulary], "int32"), ids));
}

function embed(graph: Graph, encoder: Pretrained, options: TransformerOptions): Tensor {
  const { vocabulary, window, firstPosition, segments } = encoder.config;
  const words = options.tuning?.words;
  const part = new Part(graph, encoder, options, Boolean(words));
  const ids = graph.input("ids", ["batch", "length"], "int32");
  const counting = graph.constant(
    new Int32Array(window).map((_, at) => firstPosition + at),
    [window],
    "int32",
  );
  const positions = graph.emit("Slice", [counting, graph.integers(0), sizesOf(graph, ["length"])], {
    shape: ["length"],
    type: "int32",
  });
  let places = part.lookUp("embeddings.position_embeddings.weight", firstPosition + window, positions);
  if (segments) {
    const first = graph.constant(Int32Array.of(0), [1], "int32");
    places = add(places, part.lookUp("embeddings.token_type_embeddings.weight", segments, first));
  }
  const tokens = words ? trainedWords(graph, encoder, words, ids) : part.lookUp(WORD_TABLE, vocabulary, ids);
  return part.dropout(part.normalize(add(tokens, places), "embeddings.LayerNorm"));
}

/** The new states of `asking`, which is all of `states` or its first token. */
function layer(part: Part, { config }: Pretrained, asking: Tensor, states: Tensor, penalty: Tensor): Tensor {
  const { width, heads, innerWidth, activation } = config;
  const project = (x: Tensor, name: string) => {
    const byHead = reshape(part.dense(x, `attention.self.${name}`, width), [
      ...x.shape.slice(0, 2),
      heads,
      width / heads,
    ]);
    return transpose(byHead, HEADS_FIRST);
  };
  const scale = Math.sqrt(heads / width);
  const scores = matmul(project(asking, "query"), project(states, "key"), { transposeB: true, scale });
  const mixed = matmul(part.dropout(softmax(add(scores, penalty))), project(states, "value"));
  const close = (name: string, change: Tensor, before: Tensor) =>
    part.normalize(add(part.dropout(part.dense(change, `${name}.dense`, width)), before), `${name}.LayerNorm`);
  const attended = close("attention.output", reshape(transpose(mixed, HEADS_FIRST), asking.shape), asking);
  return close("output", { gelu, relu }[activation](part.dense(attended, "intermediate.dense", innerWidth)), attended);
}

/** Reads the inputs `ids` and `mask` that `sequenceRows` feeds, and returns the token states, [batch, length, width]. */
export function transformer(graph: Graph, encoder: Pretrained, options: TransformerOptions = {}): Tensor {
  const { layers } = encoder.config;
  let states = embed(graph, encoder, options);
  const penalty = reshape(maskPenalty(graph.input("mask", ["batch", "length"])), ["batch", 1, 1, "length"]);
  for (let index = 0; index < layers; index++) {
    const isTuned = index >= layers - (options.tuning?.layers ?? 0);
    const part = new Part(graph, encoder, options, isTuned, `encoder.layer.${index}.`);
    const asking = options.firstTokenOnly && index === layers - 1 ? slice(states, 1, 0, 1) : states;
    states = layer(part, encoder, asking, states, penalty);
  }
  return states;
}

/** The logits of a model that was saved with its own classifier, [batch, classes]. */
export function pretrainedLogits(graph: Graph, encoder: Pretrained, { precision }: TransformerOptions): Tensor {
  const { width, classes, architecture } = encoder.config;
  const first = squeeze(transformer(graph, encoder, { firstTokenOnly: true, precision }), 1);
  const head = new Part(graph, encoder, {}, false);
  const pooled = (architecture === "distilbert" ? relu : tanh)(head.dense(first, "pooler.dense", width));
  return head.dense(pooled, "classifier", classes.length);
}
