import { cpSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { scratchFolder } from "../../test/support/command.ts";
import { encoderFixture, expectPyTorchParity, largestGap } from "../../test/support/encoder-parity.ts";
import { expectRightGradients } from "../../test/support/gradient-check.ts";
import { sequenceRows } from "../tensor/batches.ts";
import { Graph } from "../tensor/graph.ts";
import { openFrozen } from "./frozen.ts";
import { openPretrained } from "./pretrained.ts";
import { readTokenizer } from "./tokenizer-files.ts";
import { transformer } from "./transformer.ts";
import { distinctTokens } from "./tuning.ts";
import { openVectors } from "./vectors.ts";

const scratch = scratchFolder();
const BERT = encoderFixture("tiny-bert");
const bert = await openPretrained(BERT);

describe("the transformer", () => {
  it.each([
    ["bert", "F32"],
    ["distilbert", "F16"],
    ["roberta", "BF16"],
  ])("matches PyTorch for %s stored as %s", async (name) => {
    await expectPyTorchParity(encoderFixture(`tiny-${name}`), `tiny-${name}/expected.json`);
  });

  it("has the right gradients through a layer, with dropout and padding", async () => {
    const feeds = sequenceRows(bert.subwords.windows(["good day", "bad"], 16)).feed(Int32Array.of(0, 1));
    const tuning = { layers: 1, dropout: 0.1 };
    await expectRightGradients((graph) => transformer(graph, bert, { tuning, firstTokenOnly: true }), feeds);
  });

  it("has the right gradients for adapters", async () => {
    const feeds = sequenceRows(bert.subwords.windows(["good day", "bad"], 16)).feed(Int32Array.of(0, 1));
    const build = (graph) => {
      const states = transformer(graph, bert, { tuning: { layers: 2, rank: 1, dropout: 0 }, firstTokenOnly: true });
      // While `up` is zero, as it starts, `down` has no gradient to check.
      for (const [name, weight] of Object.entries(graph.weights)) {
        if (name.endsWith(".up") && !weight.some(Boolean)) weight.set(weight.map((_, at) => Math.sin(at + 1) / 4));
      }
      return states;
    };
    await expectRightGradients(build, feeds);
  });

  it("trains only the layers and words asked for", () => {
    const trainedUnder = (tuning) => {
      const graph = new Graph("train");
      transformer(graph, bert, { tuning });
      return graph.weights;
    };
    expect(Object.keys(trainedUnder({ layers: 1 })).filter((name) => !name.startsWith("encoder.layer.1."))).toEqual([]);
    const words = distinctTokens(bert, Int32Array.of(9, 5, 9));
    expect(trainedUnder({ layers: 2, words })["embeddings.word_embeddings.weight"]).toHaveLength(2 * 16);
  });
});

describe("subwords", () => {
  it.each(["tiny-bert", "tiny-roberta"])("of %s are the same word by word as for the whole text", async (name) => {
    const { subwords, files } = await openPretrained(encoderFixture(name));
    const whole = await readTokenizer(files);
    const parts = fc.array(
      fc.constantFrom(" ", " ", "\n", "\t", "\u00a0", "the", "Day", "'s", "!", "é", "😍", "好", "7"),
    );
    const property = fc.property(parts, (each) => {
      expect(subwords.pieces(each.join(""))).toEqual(whole.encode(each.join(""), { add_special_tokens: false }).ids);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("reads a long text in equal windows and loses nothing", () => {
    const { ids, offsets, firstOf } = bert.subwords.windows(["a b c d e f g", ""], 7);
    expect([...ids]).toEqual([2, 5, 6, 7, 8, 3, 2, 9, 10, 11, 3, 2, 3]);
    expect([[...offsets], [...firstOf]]).toEqual([
      [0, 6, 11, 13],
      [0, 2, 3],
    ]);
  });

  it("keeps both ends of a clipped text", () => {
    expect([...bert.subwords.clipped(["a b c d e f g"], 6).ids]).toEqual([2, 5, 6, 10, 11, 3]);
  });

  it("tells each piece's word", () => {
    const { wordOf } = bert.subwords.wordWindows(
      [
        ["good", "abc"],
        ["\u200b", "day"],
      ],
      16,
    );
    expect([...wordOf]).toEqual([-1, 0, 1, 1, 1, -1, -1, 3, -1]);
  });
});

describe("vectors", async () => {
  vi.stubEnv("TONEMILL_CACHE", scratch);
  const open = () => openVectors(BERT, { threads: 1 });
  const program = await openFrozen(bert, "last_hidden_state", { threads: 1 });
  const [states] = await program.run(sequenceRows(bert.subwords.windows(["good ab"], 16)).feed(Int32Array.of(0)));
  const meanOf = (...tokens) =>
    Array.from(
      { length: 16 },
      (_, at) => tokens.reduce((sum, token) => sum + states[token * 16 + at], 0) / tokens.length,
    );

  it("are means over a word's pieces, and over a sentence's", async () => {
    const vectors = await open();
    const [, words, none] = await vectors.ofWords([["a", "much", "longer", "text"], ["good", "ab"], []]);
    expect(largestGap(words, [...meanOf(1), ...meanOf(2, 3)])).toBeLessThan(1e-5);
    expect(none).toHaveLength(0);
    const [, sentence] = await vectors.ofSentences(["a much longer text", "good ab"]);
    const whole = meanOf(0, 1, 2, 3, 4);
    expect(
      largestGap(
        sentence,
        whole.map((value) => value / Math.hypot(...whole)),
      ),
    ).toBeLessThan(1e-5);
  });

  it("are stored only when asked, read back, and computed again when the cache is damaged", async () => {
    expect(readdirSync(scratch)).not.toContain("vectors");
    const computed = await (await open()).ofSentences(["good", "bad"], { keep: true });
    const values = join(
      scratch,
      "vectors",
      readdirSync(join(scratch, "vectors")).find((file) => file.endsWith(".values")),
    );
    writeFileSync(values, new Float32Array(32).fill(7, 16));
    expect(await (await open()).ofSentences(["bad"])).toEqual([new Float32Array(16).fill(7)]);
    truncateSync(values, 10);
    expect(await (await open()).ofSentences(["good", "bad"])).toEqual(computed);
  });
});

describe("a folder that cannot be used", () => {
  const setConfig = (changes) => (folder) => {
    const path = join(folder, "config.json");
    writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), ...changes }));
  };
  it.each([
    [/no config\.json/, (folder) => rmSync(join(folder, "config.json"))],
    [/config\.json cannot be read as JSON/, (folder) => truncateSync(join(folder, "config.json"), 9)],
    [/type "gpt2".*bert, distilbert/, setConfig({ model_type: "gpt2" })],
    [/position_embedding_type/, setConfig({ position_embedding_type: "relative_key" })],
    [/lacks the weight encoder\.layer\.2/, setConfig({ num_hidden_layers: 3 })],
    [/not what config\.json says/, setConfig({ intermediate_size: 32 })],
    [/no tokenizer\.json/, (folder) => rmSync(join(folder, "vocab.txt"))],
    [/no model\.safetensors, model\.onnx or pytorch_model\.bin/, (folder) => rmSync(join(folder, "model.safetensors"))],
    [/Its BertweetTokenizer cannot be read/, setConfig({ tokenizer_class: "BertweetTokenizer" })],
    [/Its vocabulary cannot be read/, (folder) => writeFileSync(join(folder, "vocab.txt"), "the 900\ngo@@ 80\n")],
    [/cut short/, (folder) => truncateSync(join(folder, "model.safetensors"), 9000)],
    [/Git LFS pointer/, (folder) => writeFileSync(join(folder, "model.safetensors"), "version https://git-lfs")],
  ])("is refused with %s", async (message, spoil) => {
    const folder = join(scratch, "spoiled");
    cpSync(BERT, folder, { recursive: true });
    spoil(folder);
    const opening = openPretrained(folder).then((encoder) => transformer(new Graph(), encoder));
    await expect(opening).rejects.toMatchObject({ name: "InputError", message: expect.stringMatching(message) });
  });
});
