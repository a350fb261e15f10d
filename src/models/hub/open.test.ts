import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "../../../test/support/command.ts";
import { encoderFixture, largestGap } from "../../../test/support/encoder-parity.ts";
import { sigmoid, softmaxRows } from "../../math/probability.ts";
import { Graph } from "../../tensor/graph.ts";
import { encodeOnnx } from "../../tensor/onnx.ts";
import { sum } from "../../tensor/ops/arithmetic.ts";
import { gather } from "../../tensor/ops/shape.ts";
import { EMPTY, UNSUPPORTED_LANGUAGE } from "../contract.ts";
import { openHubModel } from "./open.ts";

const scratch = scratchFolder();
const BERT = encoderFixture("tiny-bert");
const { texts, logits } = JSON.parse(readFileSync(join(BERT, "expected.json"), "utf8"));
const open = (folder, options = {}) => openHubModel(folder, { threads: 1, ...options });

let copies = 0;
function variant(config, files = {}) {
  const folder = join(scratch, String(copies++));
  cpSync(BERT, folder, { recursive: true });
  const path = join(folder, "config.json");
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), ...config }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

describe("a hub classifier", () => {
  it("gives PyTorch's probabilities under the config's class names, and leaves blank texts unscored", async () => {
    const model = await open(BERT);
    const { labels, values } = await model.predict([" ", ...texts]);
    expect(model.info.classes).toEqual(["negative", "neutral", "positive"]);
    expect(labels[0]).toBe(EMPTY);
    expect(largestGap(values.subarray(3), softmaxRows(Float32Array.from(logits), 3))).toBeLessThan(1e-4);
    expect((await model.predict([])).labels).toHaveLength(0);
  });

  it("reads all of a text beyond its window", async () => {
    const halves = ["good ".repeat(90), "bad ".repeat(90)];
    const { values } = await (await open(BERT)).predict([halves.join(""), ...halves]);
    expect(largestGap(values.subarray(3), values.subarray(6))).toBeGreaterThan(1e-3);
    expect(
      largestGap(
        values,
        [0, 1, 2].map((at) => (values[3 + at] + values[6 + at]) / 2),
      ),
    ).toBeLessThan(1e-6);
  });

  it("scores a text in int8 the same in any batch, and close to fp32", async () => {
    const model = await open(BERT, { precision: "int8" });
    const all = [...texts, "good day", "bad day", "the best day"];
    const { values } = await model.predict(all);
    for (const [row, text] of all.entries()) {
      expect((await model.predict([text])).values).toEqual(values.subarray(row * 3, row * 3 + 3));
    }
    const gap = largestGap(values, (await (await open(BERT)).predict(all)).values);
    expect(gap).toBeGreaterThan(0);
    expect(gap).toBeLessThan(0.01);
  });

  it("gives independent labels when the config says so", async () => {
    const model = await open(variant({ problem_type: "multi_label_classification" }));
    const { values, labelSets } = await model.predict(texts);
    expect(largestGap(values, logits.map(sigmoid))).toBeLessThan(1e-4);
    expect(labelSets[0].toSorted()).toEqual([0, 1, 2].filter((label) => logits[label] > 0));
  });

  it.each([
    ["language: en", true],
    ["language:\n- 'en'\ntags:\n- de", true],
    ["language: [en, de]", false],
    ["language: [en, es]", true],
    ["language: [multilingual, en]", false],
    ["license: mit", false],
  ])("checks the language for a card with %j: %s", async (head, checks) => {
    const model = await open(variant({}, { "README.md": `---\n${head}\n---\nlanguage: en\n` }));
    const { labels } = await model.predict(["Das Essen war großartig und die Bedienung sehr freundlich", "good day"]);
    expect([labels[0] === UNSUPPORTED_LANGUAGE, labels[1] >= 0]).toEqual([checks, true]);
  });

  it.each(["bert", "deberta-v2"])("runs an ONNX export of %s", async (type) => {
    // Each token votes for the class that its number gives, modulo 3.
    const graph = new Graph();
    const votes = graph.constant(
      new Float32Array(99 * 3).map((_, at) => +(Math.floor(at / 3) % 3 === at % 3)),
      [99, 3],
    );
    const ids = graph.input("input_ids", ["batch", "length"], "int64");
    const output = sum(gather(votes, ids), 1);
    graph.nodes.push({ operator: "Identity", inputs: [output.name], outputs: ["logits"], attributes: {} });
    const body = { nodes: graph.nodes, inputs: [ids], outputs: [{ ...output, name: "logits" }] };
    const folder = variant({ model_type: type }, { "model.onnx": encodeOnnx(body, graph.constants) });
    rmSync(join(folder, "model.safetensors"));
    expect([...(await (await open(folder)).predict(["a a", "b b", "c c"])).labels]).toEqual([2, 0, 1]);
    await expect(open(folder, { precision: "int8" })).rejects.toThrow(/precision: "fp32"/);
  });

  it.each([
    [{ architectures: ["BertModel"] }, /does not classify.*finetune/],
    [{ id2label: { 0: "score" } }, /a number, not classes/],
  ])("refuses %j", async (config, message) => {
    await expect(open(variant(config))).rejects.toThrow(message);
  });
});
