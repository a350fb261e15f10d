// Transfer learning: what frozen image networks see in the picture of a text.

import { createHash } from "node:crypto";
import { once } from "../../../../base/once.ts";
import type { EncoderReference } from "../../../../encoders/pretrained.ts";
import { openResnet } from "../../../../encoders/resnet.ts";
import { VectorCache } from "../../../../encoders/vector-cache.ts";
import { openNetwork } from "../../../../tensor/classifier.ts";
import { type Matrix, matrixOf, stackRows } from "../../../../tensor/matrices.ts";
import type { Weights } from "../../../../tensor/weights.ts";
import type { RunOptions } from "../../../options.ts";
import { type PieceSpace, type Pieces, pictureInput, pictureRows } from "./pieces.ts";
import { standInFeatures } from "./stand-in.ts";

/** Texts between reports of progress, and so between additions to the cache. */
const CHUNK = 512;

/** One row per text. `keep` adds slow results to the cache on disk, for texts that will be read again. */
export type Transfer = (texts: readonly string[], keep: boolean) => Promise<Matrix>;

export async function openStandIn(weights: Weights, pieces: Pieces, options: RunOptions): Promise<Transfer> {
  const runner = await openNetwork((graph) => standInFeatures(pictureInput(graph)), weights, options);
  return async (texts) => {
    const data = await runner.run(pictureRows(pieces, texts));
    return matrixOf(data, data.length / texts.length);
  };
}

export async function openResnetTransfer(
  reference: EncoderReference,
  { encoder, projection }: PieceSpace,
  pieces: Pieces,
  options: RunOptions,
): Promise<Transfer> {
  const drawing = createHash("sha256").update(projection.weights).digest("hex");
  const cache = new VectorCache(`pictures ${reference.hash} ${encoder.hash} ${drawing}`);
  // A run that finds everything in the cache never builds the network.
  const runner = once(async () => {
    const resnet = await openResnet(reference, options.onProgress);
    return openNetwork((graph) => resnet.features(pictureInput(graph)), {}, options);
  });
  return async (texts, keep) => {
    const vectors = await cache.find(texts);
    const missing = [...vectors.keys()].filter((row) => !vectors[row]);
    for (let done = 0; done < missing.length; done += CHUNK) {
      if (keep) options.onProgress?.({ stage: "Showing the texts to ResNet", done, total: missing.length });
      const rows = missing.slice(done, done + CHUNK);
      const fresh = rows.map((row) => texts[row]);
      const table = await (await runner()).run(pictureRows(pieces, fresh));
      const width = table.length / rows.length;
      const computed = rows.map((_, at) => table.subarray(at * width, (at + 1) * width));
      for (const [at, row] of rows.entries()) vectors[row] = computed[at];
      if (keep) await cache.add(fresh, computed);
    }
    const found = vectors as Float32Array[];
    return stackRows(found, found[0].length);
  };
}
