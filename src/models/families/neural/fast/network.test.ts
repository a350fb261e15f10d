import { describe, expect, it } from "vitest";
import { expectRightGradients } from "../../../../../test/support/gradient-check.ts";
import { Random } from "../../../../math/random.ts";
import { openNetwork } from "../../../../tensor/classifier.ts";
import { Graph } from "../../../../tensor/graph.ts";
import { normal } from "../../../../tensor/weights.ts";
import { scan } from "../../../../text/scanner.ts";
import { textRows } from "./batches.ts";
import { logits, maxPerScope } from "./graph.ts";
import { FastNetwork } from "./network.ts";
import { Reader, UNKNOWN_ROW } from "./reader.ts";
import { foldTable } from "./train.ts";
import { buildWordTable } from "./word-table.ts";

const WORDS = "good bad fine film plot not never but although and , . ? walked walking walker".split(" ");
const random = new Random(1);
const texts = Array.from({ length: 200 }, () =>
  Array.from({ length: random.below(25) }, () => random.pick(WORDS)).join(" "),
);
const table = buildWordTable(
  texts,
  { maxWords: 200, minCount: 1 },
  {
    aliases: new Map([
      ["movie", "film"],
      ["paris", "<unknown>"],
    ]),
  },
);

function read(text) {
  const reader = new Reader(table.words);
  reader.read(scan(text));
  return {
    rows: [...reader.rows.subarray(1, reader.length + 1)],
    scopes: reader.scopes.subarray(1, reader.length + 1).join(""),
  };
}

describe("the reader", () => {
  it.each([
    ["not good , fine", "1100"],
    ["never not good", "144"],
    ["not good but fine", "3300"],
    ["good . but bad", "2200"],
    ["although good , bad", "2200"],
    ["bad . good film ?", "00555"],
    ["not film film film film film film film good", "111111110"],
  ])("gives %j the scopes %s", (text, scopes) => expect(read(text).scopes).toBe(scopes));

  it("reads an alias as its word, and any name like any other", () => {
    expect(read("good movie")).toEqual(read("good film"));
    for (const name of ["paris", "@user", "Zebedee Quux"])
      expect(read(`${name} good`).rows).toEqual([UNKNOWN_ROW, ...read("good").rows]);
  });

  it("reads an unseen word as its first letters, unless it may be a name", () => {
    expect(read("walks").rows).toEqual(read("walkway").rows);
    expect(read("walks").rows).not.toEqual([UNKNOWN_ROW]);
    expect(read("Walkden").rows).toEqual([UNKNOWN_ROW]);
  });
});

describe("the folded network", () => {
  it.each([2, 3, 7])("gives the logits of the graph that it was folded from, with %i outputs", async (outputs) => {
    const sizes = { channels: 32, embeddingSize: 6, hiddenUnits: 10, dropout: 0 };
    const weights = { embeddings: normal(2)([table.counts.length, 6], random) };
    const network = (graph) => logits(graph, table, sizes, outputs);
    network(new Graph("predict", weights, 1));
    weights["head.bias"] = normal(1)([outputs], random);
    const exact = await (await openNetwork(network, weights, { threads: 1 })).run(
      textRows(texts, table, { hideWords: false }),
    );
    const state = { ...sizes, words: table.words, head: weights["head.weight"], bias: weights["head.bias"] };
    const folded = new FastNetwork({
      ...state,
      table: await foldTable(table, sizes, weights, { threads: 1 }),
    }).logitsOf(texts);
    // Rounding to bytes is the only difference.
    expect(Math.max(...folded.map((logit, at) => Math.abs(logit - exact[at])))).toBeLessThan(0.1);
    expect(Math.max(...exact) - Math.min(...exact)).toBeGreaterThan(3);
  });

  it("pools with the right gradient", async () => {
    const inScope = { data: Float32Array.of(1, 0, 1, 0, 1, 0, 1, 1, 0, 0, 0, 0), shape: [2, 2, 3] };
    const pooled = (graph) =>
      maxPerScope(graph.parameter("sums", [2, 3, 4], normal(3)), graph.input("inScope", [2, 2, 3]));
    await expectRightGradients(pooled, { inScope });
  });
});
