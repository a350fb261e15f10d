// GloVe was learned from news and Wikipedia. A sentence encoder has also seen how people write online.
import { DEFAULT_ENCODER } from "../../src/encoders/pretrained.ts";
import { openVectors } from "../../src/encoders/vectors.ts";
import { principalComponents, projectDense } from "../../src/features/decomposition/svd.ts";
import { matrixOf, withProducts } from "../../src/tensor/matrices.ts";
import { readLexicon } from "../../src/text/rules/lexicon-file.ts";
import type { VaderLexicon } from "../../src/text/rules/vader.ts";
import { keptStep } from "./steps.ts";

const COMPONENTS = 96;
/** As large as GloVe's values. */
const SCALE = 0.35;
const OPTIONS = { seed: 1, threads: 1, whiten: true };

async function encode(texts: string[]): Promise<Float32Array> {
  const encoder = await openVectors(DEFAULT_ENCODER, { threads: 1, precision: "int8" });
  const rows = matrixOf(new Float32Array(texts.length * encoder.width), encoder.width);
  for (const [row, vector] of (await encoder.ofSentences(texts)).entries()) rows.data.set(vector, row * encoder.width);
  const projection = await principalComponents(rows, COMPONENTS, OPTIONS);
  return (await withProducts(OPTIONS, (products) => projectDense(rows, projection, products))).data;
}

/** Adds to each word's vector the leading components of MiniLM's vector for it. An emoji is read by its name. */
export async function withEncoderVectors(vectors: Map<string, Float32Array>): Promise<Map<string, Float32Array>> {
  const emojiNames = new Map(Object.entries(readLexicon<VaderLexicon>("vader").emoji));
  const encoded = await keptStep("word-vectors", () =>
    encode([...vectors.keys()].map((word) => emojiNames.get(word) ?? word)),
  );
  return new Map(
    [...vectors].map(([word, vector], row) => {
      const added = encoded.subarray(row * COMPONENTS, (row + 1) * COMPONENTS).map((value) => value * SCALE);
      return [word, Float32Array.from([...vector, ...added])];
    }),
  );
}
