// Drawing a random number per value costs more than the layer it follows. So each mask is cut, at a random place,
// from a long run of draws made once.
import { Random } from "../../math/random.ts";
import type { Tensor } from "../graph.ts";
import { mul } from "./arithmetic.ts";
import { gather, reshape, shapeOf, sizesOf } from "./shape.ts";

const CHUNK = 256;
// A prime, so that a mask longer than the window repeats out of step with the rows of its tensor.
const WINDOW_CHUNKS = 2039;
const WINDOW = CHUNK * WINDOW_CHUNKS;
const KEPT_RUNS = 8;

const runs = new Map<number, Float32Array>();

function runOfDraws(rate: number): Float32Array {
  const random = new Random(1);
  const run = runs.get(rate) ?? new Float32Array(2 * WINDOW).map(() => (random.uniform() < rate ? 0 : 1 / (1 - rate)));
  // A search over rates would otherwise keep a run for every trial.
  if (runs.size >= KEPT_RUNS) runs.clear();
  runs.set(rate, run);
  return run;
}

/** Zeros and 1 / (1 - rate), in the shape that `sizes` gives at run time. */
function drawMask(sizes: Tensor, shape: Tensor["shape"], rate: number): Tensor {
  const { graph } = sizes;
  const run = runOfDraws(rate);
  const window = graph.source([WINDOW_CHUNKS, CHUNK], (random) => {
    const start = random.below(WINDOW);
    return run.subarray(start, start + WINDOW);
  });
  const one = { shape: [1], type: "int64" } as const;
  const list = { shape: ["chunks"], type: "int64" } as const;
  const whole = (value: number) => graph.constant(BigInt64Array.of(BigInt(value)), [], "int64");
  const count = graph.emit("ReduceProd", [sizes], one);
  const starts = graph.emit("Range", [whole(0), reshape(count, []), whole(CHUNK)], list);
  const chunks = graph.emit("Mod", [graph.emit("Div", [starts, whole(CHUNK)], list), whole(WINDOW_CHUNKS)], list);
  const draws = reshape(gather(window, chunks), ["draws"]);
  return graph.emit("Reshape", [graph.emit("Slice", [draws, graph.integers(0), count], draws), sizes], { shape });
}

/**
 * Acts only in training. `maskShape` shares one draw along its axes of size 1: spatial dropout of
 * [batch, length, width] is `["batch", 1, width]`.
 */
export function dropout(x: Tensor, rate: number, maskShape?: Tensor["shape"]): Tensor {
  if (x.graph.mode !== "train" || rate === 0) return x;
  return mul(x, drawMask(maskShape ? sizesOf(x.graph, maskShape) : shapeOf(x), maskShape ?? x.shape, rate));
}
