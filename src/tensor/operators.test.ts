import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Random } from "../math/random.ts";
import { shuffledBatches, sortedBatches } from "./batches.ts";
import { Graph } from "./graph.ts";
import { conv1d, maskedMax, maskedMean } from "./layers.ts";
import { sigmoidLoss, softmaxLoss } from "./losses.ts";
import { dropout } from "./ops/dropout.ts";
import { linear } from "./ops/products.ts";
import { quantizedLinear } from "./ops/quantized.ts";
import { compile } from "./program.ts";
import { normal } from "./weights.ts";

async function evaluate(tensor, seed?) {
  const program = await compile([tensor], { threads: 1 });
  const [values] = await program.run({}, seed);
  await program.release();
  return [...values];
}
const given = (graph, values, ...shape) => graph.source(shape, () => Float32Array.from(values));

describe("operators", () => {
  it("convolves around each token, earliest token first", async () => {
    const graph = new Graph("predict", { "c.weight": Float32Array.of(100, 10, 1) });
    expect(await evaluate(conv1d(given(graph, [1, 2, 3], 1, 3, 1), "c", 1, 3))).toEqual([12, 123, 230]);
  });

  it("pools without the padding, and gives zeros for an empty row", async () => {
    const graph = new Graph();
    const [x, mask] = [given(graph, [-1, -3, 9, 5, 5, 5], 2, 3, 1), given(graph, [1, 1, 0, 0, 0, 0], 2, 3)];
    expect((await evaluate(maskedMax(x, mask))).map((value) => value + 0)).toEqual([-1, 0]);
    expect(await evaluate(maskedMean(x, mask))).toEqual([-2, 0]);
  });

  it("keeps losses finite at extreme logits", async () => {
    const graph = new Graph();
    const [logits, targets] = [given(graph, [0, 0, 500, -500], 2, 2), given(graph, [0, 1, 0, 1], 2, 2)];
    expect(await evaluate(softmaxLoss(logits, targets))).toEqual([expect.closeTo(Math.LN2, 5), 1000]);
    expect(await evaluate(sigmoidLoss(logits, targets))).toEqual([expect.closeTo(Math.LN2, 5), 500]);
  });

  it("drops the right share, by the seed, and only in training", async () => {
    const ones = new Array(600_001).fill(1);
    const dropped = async (mode, seed) => evaluate(dropout(given(new Graph(mode), ones, ones.length), 0.2), seed);
    const [first, again, other] = [await dropped("train", 1), await dropped("train", 1), await dropped("train", 2)];
    const shareOf = (test) => first.filter(test).length / ones.length;
    expect(new Set(first)).toEqual(new Set([0, 1.25]));
    expect(shareOf((value) => value === 0)).toBeCloseTo(0.2, 2);
    expect(shareOf((value, at) => value === again[at])).toBe(1);
    expect(shareOf((value, at) => value + other[at] === 0)).toBeCloseTo(0.04, 2);
    expect(new Set(await dropped("evaluate", 1))).toEqual(new Set([1]));
  });

  it("multiplies in int8 within rounding, for rows of any size and without overflow", async () => {
    const graph = new Graph();
    const draw = (count) => [...normal(1)([count], new Random(count))];
    const weight = Float32Array.from([...new Array(64).fill(1), ...draw(7 * 64)]);
    const rows = [...new Array(64).fill(1000), ...draw(64).map((value) => value / 1000), ...new Array(64).fill(0)];
    const [x, bias] = [given(graph, rows, 3, 64), graph.constant(new Float32Array(8))];
    const exact = await evaluate(linear(x, graph.constant(weight, [8, 64]), bias, { transposeB: true }));
    const rounded = await evaluate(quantizedLinear(x, weight, bias));
    for (const [at, value] of rounded.entries()) {
      expect(Math.abs(value - exact[at])).toBeLessThanOrEqual([400, 0.0004, 0][at >> 3]);
    }
  });

  it("names the devices it has when asked for another", async () => {
    await expect(compile([new Graph().scalar(1)], { device: "cuda" })).rejects.toThrow(/no device "cuda", only cpu/);
  });
});

describe("batches", () => {
  it("hold every row once, within their limits", () => {
    const property = fc.property(fc.array(fc.nat(40), { size: "large" }), fc.boolean(), (lengths, unpadded) => {
      const rows = { count: lengths.length, lengths, unpadded };
      const sorted = sortedBatches(rows, 30).map((batch) => [...batch]);
      const shuffled = shuffledBatches(rows, 4, new Random(1)).map((batch) => [...batch]);
      for (const batches of [sorted, shuffled])
        expect(batches.flat().sort((a, b) => a - b)).toEqual([...lengths.keys()]);
      for (const batch of sorted) {
        const sizes = batch.map((row) => lengths[row]);
        if (batch.length > 1) expect(batch.length * Math.max(...sizes)).toBeLessThanOrEqual(30);
        if (unpadded) expect(new Set(sizes).size).toBe(1);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });
});
