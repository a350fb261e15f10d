// Running a pretrained model as it is, from its weights or from ONNX.
import { InputError } from "../base/errors.ts";
import { type Sequences, sequenceRows } from "../tensor/batches.ts";
import { Graph } from "../tensor/graph.ts";
import { compile, type Program } from "../tensor/program.ts";
import type { RuntimeOptions } from "../tensor/runtime.ts";
import type { Pretrained } from "./pretrained.ts";
import { openExported } from "./run-onnx.ts";
import { type Precision, pretrainedLogits, transformer } from "./transformer.ts";
import { withWordsOnDemand } from "./words-on-demand.ts";

export interface FrozenOptions extends RuntimeOptions {
  precision?: Precision;
}

/** `last_hidden_state` is [batch, length, width], and `logits` is [batch, classes]. */
export function openFrozen(
  encoder: Pretrained,
  output: "last_hidden_state" | "logits",
  options: FrozenOptions,
): Promise<Program> {
  const { precision } = options;
  if (!encoder.onnx) {
    const build = output === "logits" ? pretrainedLogits : transformer;
    return withWordsOnDemand(encoder, (lazy) => compile([build(new Graph(), lazy, { precision })], options));
  }
  if (precision === "int8") {
    throw new InputError(
      (option) =>
        `${encoder.files.name} runs as ONNX, which cannot be turned into int8. Use ${option("precision", "fp32")}.`,
      { option: "precision" },
    );
  }
  return openExported(encoder.onnx, output, options);
}

/**
 * Rounding to 8 bits would magnify the last-digit differences that padding makes, so int8 goes without it. So does an
 * unknown architecture, which may pad on the other side.
 */
export function rowsToPredict(sequences: Sequences, precision?: Precision, encoder?: Pretrained) {
  return { ...sequenceRows(sequences), unpadded: precision === "int8" || Boolean(encoder?.config.onlyAsOnnx) };
}
