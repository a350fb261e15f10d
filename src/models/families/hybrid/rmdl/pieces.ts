// A pretrained encoder's word pieces, each with a vector: its row of the encoder's table, reduced by PCA.

import type { EncoderReference, Pretrained } from "../../../../encoders/pretrained.ts";
import type { Subwords } from "../../../../encoders/subwords.ts";
import { WORD_TABLE } from "../../../../encoders/tuning.ts";
import type { Projection } from "../../../../features/decomposition/projection.ts";
import { principalComponents, projectDense } from "../../../../features/decomposition/svd.ts";
import { feedTable, type Rows } from "../../../../tensor/batches.ts";
import type { Graph, Tensor } from "../../../../tensor/graph.ts";
import { type Matrix, matrixOf, withProducts } from "../../../../tensor/matrices.ts";
import type { RunOptions } from "../../../options.ts";

const SIDE = 64;
const CHANNELS = 3;
const SAMPLED_PIECES = 8192;

/** Plain data. It depends on the encoder alone, so a text's picture is the same whatever the training rows. */
export interface PieceSpace {
  encoder: EncoderReference;
  projection: Projection;
}

export interface Pieces {
  subwords: Subwords;
  /** One row per piece, of standardized components, strongest first. */
  vectors: Matrix;
}

const tableOf = (encoder: Pretrained) => matrixOf(encoder.read(WORD_TABLE), encoder.config.width);

export async function fitPieceSpace(encoder: Pretrained): Promise<PieceSpace> {
  const { data, shape } = tableOf(encoder);
  const [count, width] = shape;
  const sampled = Math.min(count, SAMPLED_PIECES);
  const rows = new Int32Array(sampled).map((_, at) => Math.floor((at * count) / sampled));
  const sample = matrixOf(feedTable(data, width, rows).data, width);
  const components = Math.min(width, SIDE * CHANNELS);
  const { weights, bias } = await principalComponents(sample, components, { seed: 1, whiten: true });
  return { encoder: await encoder.reference(), projection: { weights, bias } };
}

export async function openPieces(
  encoder: Pretrained,
  { projection }: PieceSpace,
  options: RunOptions,
): Promise<Pieces> {
  const vectors = await withProducts(options, (products) => projectDense(tableOf(encoder), projection, products));
  return { subwords: encoder.subwords, vectors };
}

export const pictureInput = (graph: Graph): Tensor => graph.input("pictures", ["batch", CHANNELS, SIDE, SIDE]);

/** Feeds each text as a picture: a line for each piece, with its components spread over the three colours. */
export function pictureRows({ subwords, vectors }: Pieces, texts: readonly string[]): Rows {
  const width = vectors.shape[1];
  // The two markers around each text are left out.
  const { offsets, ids } = subwords.clipped(texts, SIDE + 2);
  return {
    count: texts.length,
    // Counted as tokens, which keeps a batch of pictures small.
    lengths: new Int32Array(texts.length).fill(SIDE / 2),
    feed(rows) {
      const data = new Float32Array(rows.length * CHANNELS * SIDE * SIDE);
      rows.forEach((row, picture) => {
        ids.subarray(offsets[row] + 1, offsets[row + 1] - 1).forEach((piece, line) => {
          const vector = vectors.data.subarray(piece * width, (piece + 1) * width);
          for (let channel = 0; channel < CHANNELS; channel++) {
            const start = ((picture * CHANNELS + channel) * SIDE + line) * SIDE;
            data.set(vector.subarray(channel * SIDE, (channel + 1) * SIDE), start);
          }
        });
      });
      return { pictures: { data, shape: [rows.length, CHANNELS, SIDE, SIDE] } };
    },
  };
}
