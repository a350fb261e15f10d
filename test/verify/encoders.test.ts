import { it } from "vitest";
import { expectPyTorchParity } from "../support/encoder-parity.ts";

it.each([
  ["distilbert", "distilbert-base-uncased-finetuned-sst-2-english"],
  ["google-bert", "bert-base-uncased"],
  ["FacebookAI", "roberta-base"],
  ["FacebookAI", "xlm-roberta-base"],
])("%s/%s matches PyTorch", async (owner, name) => {
  console.log(name, await expectPyTorchParity(`hf:${owner}/${name}`, `${name}.json`));
});
