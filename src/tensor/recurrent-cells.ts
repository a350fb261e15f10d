// The time loops of training, and their gradients. A step's cost is mostly its count of operators, so whatever does not
// depend on the neighbouring step is computed outside the loop, for all steps at once. Gates are in ONNX's order.
import { withGradient } from "./gradients.ts";
import type { Tensor } from "./graph.ts";
import { sigmoid, tanh } from "./ops/activations.ts";
import { add, mul, oneMinus, sub } from "./ops/arithmetic.ts";
import { linear, matmul } from "./ops/products.ts";
import { concat, reshape, sizesOf, transpose } from "./ops/shape.ts";
import { scan } from "./scan.ts";

/**
 * From the inputs' share of the gates, [length, batch, gates * units], and the recurrent weight,
 * [units, gates * units], to the hidden states, [length, batch, units].
 */
export type TimeLoop = (projected: Tensor, weight: Tensor) => Tensor;

const BACKWARDS = { backwards: true };

/** Zeros in the shape of one step of `sequence`, or with another `width`. */
function emptyStep({ graph, shape }: Tensor, width = shape[2]): Tensor {
  return graph.emit("ConstantOfShape", [sizesOf(graph, [shape[1], width])], { shape: [shape[1], width] });
}

function splitGates(x: Tensor, count: number): Tensor[] {
  const form = { shape: x.shape.with(-1, Number(x.shape.at(-1)) / count) };
  return x.graph.emitMany("Split", [x], Array(count).fill(form), { axis: -1 });
}

/** One product over every step and row. */
function weightGradient(before: Tensor, toGates: Tensor): Tensor {
  const flat = (x: Tensor) => reshape(x, ["steps", x.shape[2]]);
  return matmul(flat(before), flat(toGates), { transposeA: true });
}

export const lstmLoop: TimeLoop = (projected, weight) => {
  const zero = emptyStep(projected, weight.shape[0]);
  const saved = scan({ before: zero, memory: zero }, { x: projected }, ({ before, memory, x }) => {
    const gates = splitGates(linear(before, weight, x), 4);
    const [input, output, forget] = gates.slice(0, 3).map(sigmoid);
    const candidate = tanh(gates[3]);
    const written = mul(input, candidate);
    const kept = mul(forget, memory);
    const updated = add(kept, written);
    const squashed = tanh(updated);
    const hidden = mul(output, squashed);
    const keep = { hidden, before, input, output, forget, candidate, written, kept, squashed };
    return { next: { before: hidden, memory: updated }, keep };
  });
  return withGradient(saved.hidden, [projected, weight], (gradient) => {
    const { hidden, before, input, output, forget, candidate, written, kept, squashed } = saved;
    const memorySlope = sub(output, mul(hidden, squashed));
    const gateSlopes = concat([
      mul(written, oneMinus(input)),
      mul(hidden, oneMinus(output)),
      mul(kept, oneMinus(forget)),
      sub(input, mul(written, candidate)),
    ]);
    const turned = transpose(weight, [1, 0]);
    const { toGates } = scan(
      { laterGates: emptyStep(projected), laterMemory: zero },
      { gradient, memorySlope, gateSlopes, forget },
      (step) => {
        const toHidden = linear(step.laterGates, turned, step.gradient);
        const toMemory = add(mul(toHidden, step.memorySlope), step.laterMemory);
        const toGates = mul(concat([toMemory, toHidden, toMemory, toMemory]), step.gateSlopes);
        return { next: { laterGates: toGates, laterMemory: mul(toMemory, step.forget) }, keep: { toGates } };
      },
      BACKWARDS,
    );
    return [toGates, weightGradient(before, toGates)];
  });
};

/** The reset gate acts after the recurrent product, as in PyTorch and Keras. */
export const gruLoop: TimeLoop = (projected, weight) => {
  const zero = emptyStep(projected, weight.shape[0]);
  const [forUpdate, forReset, forCandidate] = splitGates(projected, 3);
  const saved = scan({ before: zero }, { forUpdate, forReset, forCandidate }, ({ before, ...x }) => {
    const gates = splitGates(matmul(before, weight), 3);
    const update = sigmoid(add(x.forUpdate, gates[0]));
    const reset = sigmoid(add(x.forReset, gates[1]));
    const recalled = mul(reset, gates[2]);
    const candidate = tanh(add(x.forCandidate, recalled));
    const kept = mul(update, sub(before, candidate));
    const hidden = add(candidate, kept);
    return { next: { before: hidden }, keep: { hidden, before, update, reset, recalled, candidate, kept } };
  });
  return withGradient(saved.hidden, [projected, weight], (gradient) => {
    const { before, update, reset, recalled, candidate, kept } = saved;
    const replaced = oneMinus(update);
    const candidateSlope = mul(replaced, oneMinus(mul(candidate, candidate)));
    const sharedSlopes = [mul(kept, replaced), mul(candidateSlope, mul(recalled, oneMinus(reset)))];
    const turned = transpose(weight, [1, 0]);
    const { toHidden, toGates } = scan(
      { later: zero },
      { gradient, update, gateSlopes: concat([...sharedSlopes, mul(candidateSlope, reset)]) },
      (step) => {
        const toHidden = add(step.gradient, step.later);
        const toGates = mul(concat([toHidden, toHidden, toHidden]), step.gateSlopes);
        return { next: { later: linear(toGates, turned, mul(toHidden, step.update)) }, keep: { toHidden, toGates } };
      },
      BACKWARDS,
    );
    const toProjected = concat([...sharedSlopes, candidateSlope].map((slope) => mul(toHidden, slope)));
    return [toProjected, weightGradient(before, toGates)];
  });
};

export const simpleLoop: TimeLoop = (projected, weight) => {
  const zero = emptyStep(projected);
  const { hidden, before } = scan({ before: zero }, { x: projected }, ({ before, x }) => {
    const hidden = tanh(linear(before, weight, x));
    return { next: { before: hidden }, keep: { hidden, before } };
  });
  return withGradient(hidden, [projected, weight], (gradient) => {
    const turned = transpose(weight, [1, 0]);
    const { toGates } = scan(
      { later: zero },
      { gradient, slope: oneMinus(mul(hidden, hidden)) },
      (step) => {
        const toGates = mul(linear(step.later, turned, step.gradient), step.slope);
        return { next: { later: toGates }, keep: { toGates } };
      },
      BACKWARDS,
    );
    return [toGates, weightGradient(before, toGates)];
  });
};
