// Operators on images, [batch, channels, height, width], with square kernels.
import { withGradient } from "../gradients.ts";
import type { Tensor } from "../graph.ts";
import { sum } from "./arithmetic.ts";
import { reshape, reshapeLike, shapeOf, slice, transpose } from "./shape.ts";

export interface Stepping {
  stride?: number;
  padding?: number;
}

const SWAP_LEADING = [1, 0, 2, 3];

function slide(x: Tensor, size: number, { stride = 1, padding = 0 }: Stepping) {
  const rooms = x.shape.slice(2).map((side) => Number(side) + 2 * padding - size);
  return {
    sides: rooms.map((room) => Math.floor(room / stride) + 1),
    /** The rows and columns at the far edges that no window reaches. */
    unreached: rooms.map((room) => room % stride),
    strides: [stride, stride],
    pads: [padding, padding, padding, padding],
  };
}

/** `kernels` is [filters, channels, size, size], and `bias` is [filters]. */
export function conv2d(x: Tensor, kernels: Tensor, bias: Tensor, stepping: Stepping = {}): Tensor {
  const { graph } = x;
  const [filters, , size] = kernels.shape.map(Number);
  const { sides, unreached, strides, pads } = slide(x, size, stepping);
  const result = graph.emit("Conv", [x, kernels, bias], { shape: [x.shape[0], filters, ...sides] }, { strides, pads });
  return withGradient(result, [x, kernels, bias], (g) => {
    // With the batch as the channels, the gradient is itself a kernel that slides over the input.
    const form = { shape: [x.shape[1], filters, ...unreached.map((extra) => size + extra)] };
    const swapped = [x, g].map((each) => transpose(each, SWAP_LEADING));
    const wide = transpose(graph.emit("Conv", swapped, form, { dilations: strides, pads }), SWAP_LEADING);
    return [
      graph.emit("ConvTranspose", [g, kernels], x, { strides, pads, output_padding: unreached }),
      slice(slice(wide, 2, 0, size), 3, 0, size),
      sum(sum(sum(g, 0), -1), -1),
    ];
  });
}

export function maxPool2d(x: Tensor, size: number, stepping: Stepping = {}): Tensor {
  const { graph } = x;
  const { sides, strides, pads } = slide(x, size, stepping);
  const form = { shape: [...x.shape.slice(0, 2), ...sides] };
  const forms = graph.mode === "train" ? [form, { ...form, type: "int64" as const }] : [form];
  const [result, winners] = graph.emitMany("MaxPool", [x], forms, { kernel_shape: [size, size], strides, pads });
  return withGradient(result, [x], (g) => {
    const [empty, places, slopes] = [graph.emit("ConstantOfShape", [shapeOf(x)], x), winners, g].map((each) =>
      reshape(each, ["cells"]),
    );
    return [reshapeLike(graph.emit("ScatterElements", [empty, places, slopes], empty, { reduction: "add" }), x)];
  });
}
