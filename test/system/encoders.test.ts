import { expect, it } from "vitest";
import { openPretrained } from "../../src/encoders/pretrained.ts";
import { readTokenizer } from "../../src/encoders/tokenizer-files.ts";
import { expectPyTorchParity } from "../support/encoder-parity.ts";

const MINILM = "hf:sentence-transformers/all-MiniLM-L6-v2";

it.each([MINILM, "hf:Xenova/all-MiniLM-L6-v2"])("%s matches PyTorch", async (name) => {
  await expectPyTorchParity(name, "all-MiniLM-L6-v2.json");
});

it("tokenizes word by word as it would whole texts", async () => {
  const { subwords, files } = await openPretrained(MINILM);
  const text = "  Ça va?\tNO!!!   it's 👩‍👩‍👧\r\n fine\u00a0 [SEP] 你好 ";
  expect(subwords.pieces(text)).toEqual((await readTokenizer(files)).encode(text, { add_special_tokens: false }).ids);
});
