import { describe, expect, it } from "vitest";
import { expectRightGradients } from "../../test/support/gradient-check.ts";
import { sequenceRows } from "./batches.ts";
import { Graph } from "./graph.ts";
import { masked } from "./layers.ts";
import { gather } from "./ops/shape.ts";
import { compile } from "./program.ts";
import { bidirectional, lastState, recurrent } from "./recurrent.ts";
import { uniform } from "./weights.ts";

// Four, two, no and one tokens.
const rows = sequenceRows({ offsets: Int32Array.of(0, 4, 6, 6, 7), ids: Int32Array.of(1, 3, 1, 2, 4, 2, 3) });
const feed = (...chosen) => rows.feed(Int32Array.from(chosen));

const network = (layers) => (graph) => {
  const words = gather(graph.table("words", [5, 2], uniform(1)), graph.input("ids", ["batch", "length"], "int32"));
  return layers(words, graph.input("mask", ["batch", "length"]));
};

async function outputOf(build, mode, weights, feeds) {
  const program = await compile([build(new Graph(mode, weights, 5))], { threads: 1 });
  const [values] = await program.run(feeds);
  await program.release();
  return [...values];
}

const near = (values) => values.map((value) => expect.closeTo(value, 5));

describe.each(["lstm", "gru", "rnn"])("%s", (cell) => {
  const oneWay = network((x, mask) => lastState(recurrent(x, "layer", cell, 3), mask));
  const bothWays = network((x, mask) => masked(bidirectional(x, mask, "layer", cell, 3), mask));

  it("has the gradients of finite differences", async () => {
    await expectRightGradients(oneWay, feed(0, 1, 2, 3));
    await expectRightGradients(bothWays, feed(0, 1, 2, 3));
    await expectRightGradients(oneWay, feed(3));
  });

  it.each(["evaluate", "predict"])("trains on the states that ONNX's own operator gives to %s", async (mode) => {
    const weights = {};
    const trained = await outputOf(bothWays, "train", weights, feed(0, 1, 2, 3));
    expect(await outputOf(bothWays, mode, weights, feed(0, 1, 2, 3))).toEqual(near(trained));
  });

  it("gives a row the same states however much it is padded", async () => {
    for (const build of [oneWay, bothWays]) {
      const alone = await outputOf(build, "predict", {}, feed(1));
      const padded = await outputOf(build, "predict", {}, feed(1, 0));
      expect(padded.slice(0, alone.length)).toEqual(near(alone));
    }
  });
});
