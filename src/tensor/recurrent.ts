// Recurrent layers over [batch, length, channels], padded at the end. A state depends only on the tokens up to it, so the
// loops need no mask; the states at padding mean nothing, and whatever reads them must mask them.
import { withGradient } from "./gradients.ts";
import type { Tensor } from "./graph.ts";
import { masked } from "./layers.ts";
import type { Attribute } from "./onnx.ts";
import { sub, sum } from "./ops/arithmetic.ts";
import { linear } from "./ops/products.ts";
import { cast, concat, shift, squeeze, transpose, unsqueeze } from "./ops/shape.ts";
import { gruLoop, lstmLoop, simpleLoop, type TimeLoop } from "./recurrent-cells.ts";
import { glorot } from "./weights.ts";

interface Cell {
  /** The first value of each gate's bias. An LSTM starts out keeping its memory. */
  biases: number[];
  loop: TimeLoop;
  /** The runtime's own operator, which is quicker but does not give what gradients need. */
  operator: string;
  attributes?: Record<string, Attribute>;
}

const CELLS = {
  lstm: { biases: [0, 0, 1, 0], loop: lstmLoop, operator: "LSTM" },
  gru: { biases: [0, 0, 0], loop: gruLoop, operator: "GRU", attributes: { linear_before_reset: 1 } },
  rnn: { biases: [0], loop: simpleLoop, operator: "RNN" },
} satisfies Record<string, Cell>;

export type CellName = keyof typeof CELLS;

const swapBatchAndLength = (x: Tensor) => transpose(x, [1, 0, 2]);

/** Every step's hidden state, [batch, length, units]. The weights are `NAME.input`, `NAME.recurrent` and `NAME.bias`. */
export function recurrent(x: Tensor, name: string, cell: CellName, units: number): Tensor {
  const { graph } = x;
  const { biases, loop, operator, attributes }: Cell = CELLS[cell];
  const width = biases.length * units;
  const inputWeight = graph.parameter(`${name}.input`, [Number(x.shape[2]), width], glorot);
  const weight = graph.parameter(`${name}.recurrent`, [units, width], glorot);
  const bias = graph.parameter(`${name}.bias`, [width], () =>
    new Float32Array(width).map((_, at) => biases[Math.floor(at / units)]),
  );
  const steps = swapBatchAndLength(x);
  if (graph.mode === "train") return swapBatchAndLength(loop(linear(steps, inputWeight, bias), weight));

  const noRecurrentBias = graph.constant(new Float32Array(width));
  const weights = [transpose(inputWeight, [1, 0]), transpose(weight, [1, 0]), concat([bias, noRecurrentBias])];
  const form = { shape: [steps.shape[0], 1, steps.shape[1], units] };
  const oneDirection = weights.map((each) => unsqueeze(each, 0));
  const states = graph.emit(operator, [steps, ...oneDirection], form, { hidden_size: units, ...attributes });
  return swapBatchAndLength(squeeze(states, 1));
}

/** Reverses each row's tokens, and leaves its padding at the end. */
function reversed(x: Tensor, mask: Tensor): Tensor {
  const { graph } = x;
  const counts = sum(mask, 1);
  // The runtime leaves a row of length 0 unwritten.
  const lengths = cast(graph.emit("Max", [counts, graph.scalar(1)], counts), "int64");
  const reverse = (rows: Tensor) => graph.emit("ReverseSequence", [rows, lengths], x, { batch_axis: 0, time_axis: 1 });
  return withGradient(reverse(x), [x], (gradient) => [reverse(gradient)]);
}

/** Each token's state from the left, then its state from the right: [batch, length, 2 * units]. */
export function bidirectional(x: Tensor, mask: Tensor, name: string, cell: CellName, units: number): Tensor {
  const backward = reversed(recurrent(reversed(x, mask), `${name}.backward`, cell, units), mask);
  return concat([recurrent(x, `${name}.forward`, cell, units), backward]);
}

/** The state at each row's last token, [batch, channels]. A row with no tokens gives zeros. */
export function lastState(states: Tensor, mask: Tensor): Tensor {
  return sum(masked(states, sub(mask, shift(mask, 1, -1))), 1);
}
