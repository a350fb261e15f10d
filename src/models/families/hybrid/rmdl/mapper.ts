// The map step: each text to its word pieces, its aspects' polarities and its transfer vectors. It learns nothing from
// the training rows, so any machine can map any text.

import { InputError } from "../../../../base/errors.ts";
import { POLARITIES } from "../../../../base/polarity.ts";
import { DEFAULT_ENCODER, type EncoderReference, openPretrained } from "../../../../encoders/pretrained.ts";
import { openResnet } from "../../../../encoders/resnet.ts";
import { type Matrix, matrixOf } from "../../../../tensor/matrices.ts";
import type { Weights } from "../../../../tensor/weights.ts";
import type { TokenRows } from "../../../../text/token-rows.ts";
import { aspects } from "../../../aspects/built-in.ts";
import type { RunOptions } from "../../../options.ts";
import { fitPieceSpace, openPieces, type PieceSpace, type Pieces } from "./pieces.ts";
import type { RmdlSettings } from "./settings.ts";
import { shippedStandIn } from "./stand-in.ts";
import { openResnetTransfer, openStandIn } from "./transfer.ts";

/** Plain data. */
export interface MapperState {
  space: PieceSpace;
  aspects: boolean;
  resnet?: EncoderReference;
  standIn?: Weights;
}

export interface Mapped {
  /** Each piece is spelt as its number, and the mark before an aspect term as its polarity. */
  pieces: TokenRows;
  /** One row per text in each: the aspects of each polarity, and what each image network sees. */
  summaries: Matrix[];
}

export interface Mapper {
  /** One row per piece. */
  vectors: Matrix;
  /** `keep` caches slow results on disk. */
  map(texts: readonly string[], keep: boolean): Promise<Mapped>;
}

export async function chooseMapper(settings: RmdlSettings, { onProgress }: RunOptions): Promise<MapperState> {
  const encoder = await openPretrained(settings.encoder, { onProgress });
  const reference = await encoder.reference();
  const shipped = shippedStandIn();
  const isShipped = reference.hash === shipped.space.encoder.hash;
  if (settings.alexnetStandIn && !isShipped) {
    throw new InputError(
      `The AlexNet stand-in was pretrained with ${DEFAULT_ENCODER}. Use that encoder, or set "alexnetStandIn": false.`,
    );
  }
  return {
    space: isShipped ? { ...shipped.space, encoder: reference } : await fitPieceSpace(encoder),
    aspects: settings.aspects,
    resnet: settings.resnet === null ? undefined : (await openResnet(settings.resnet, onProgress)).reference,
    standIn: settings.alexnetStandIn ? shipped.weights : undefined,
  };
}

function markedPieces(texts: readonly string[], { subwords, vectors }: Pieces, withAspects: boolean) {
  const firstMark = vectors.shape[0];
  const counts = new Float32Array(texts.length * POLARITIES.length);
  const offsets = new Int32Array(texts.length + 1);
  const ids: number[] = [];
  const addPieces = (part: string) => {
    for (const id of subwords.pieces(part)) ids.push(id);
  };
  texts.forEach((text, row) => {
    let read = 0;
    for (const { start, label } of withAspects ? aspects(text) : []) {
      const polarity = (POLARITIES as readonly string[]).indexOf(label);
      addPieces(text.slice(read, start));
      ids.push(firstMark + polarity);
      counts[row * POLARITIES.length + polarity]++;
      read = start;
    }
    addPieces(text.slice(read));
    offsets[row + 1] = ids.length;
  });
  return { offsets, ids: Int32Array.from(ids), polarities: matrixOf(counts.map(Math.log1p), POLARITIES.length) };
}

export async function openMapper(state: MapperState, options: RunOptions): Promise<Mapper> {
  const { space, resnet, standIn } = state;
  const pieces = await openPieces(await openPretrained(space.encoder, options), space, options);
  const vocabulary = [...Array.from({ length: pieces.vectors.shape[0] }, (_, id) => String(id)), ...POLARITIES];
  const transfers = [
    ...(resnet ? [await openResnetTransfer(resnet, space, pieces, options)] : []),
    ...(standIn ? [await openStandIn(standIn, pieces, options)] : []),
  ];
  return {
    vectors: pieces.vectors,
    async map(texts, keep) {
      const { offsets, ids, polarities } = markedPieces(texts, pieces, state.aspects);
      const summaries = [polarities];
      for (const transfer of transfers) summaries.push(await transfer(texts, keep));
      return { pieces: { vocabulary, offsets, ids }, summaries };
    },
  };
}
