// A folded network in the kernel's memory. The kernel's network.ts does the scoring.
import { InputError } from "../../../../base/errors.ts";
import { ANY_LANGUAGE, BATCH_TEXTS, OUTPUT_GROUP, SCOPE_COUNT, STEPS, TOTALS } from "../../../../kernel/constants.ts";
import { kernel } from "../../../../kernel/kernel.ts";
import { freeWith, Scratch, upload, viewAt } from "../../../../kernel/memory.ts";
import { scanAll } from "../../../../text/scanner.ts";
import type { Texts } from "../../../../text/texts.ts";
import type { TokenBuffer } from "../../../../text/token-buffer.ts";
import { CHANNEL_STEP, type FastState, TOTAL_STEPS } from "./layout.ts";
import { RESERVED_ROWS, Reader } from "./reader.ts";

/** The features in one vector. */
const LANES = 4;
const batchLogits = new Scratch(Float32Array);

/** The head's weights per stored step, in the kernel's order: each scope's totals come before its channels. */
function orderedHead({ head, bias, channels }: FastState, paddedOutputs: number): Float32Array {
  const features = channels + TOTALS;
  const ordered = new Float32Array(paddedOutputs * SCOPE_COUNT * features);
  for (let at = 0; at < head.length; at++) {
    const output = at % bias.length;
    const stored = Math.floor(at / bias.length);
    const scope = Math.floor(stored / features);
    const feature = (stored + TOTALS) % features;
    const group = Math.floor(output / OUTPUT_GROUP) * SCOPE_COUNT + scope;
    const vector = (group * features + feature - (feature % LANES)) * OUTPUT_GROUP + (output % OUTPUT_GROUP) * LANES;
    ordered[vector + (feature % LANES)] = head[at] / (feature < TOTALS ? TOTAL_STEPS : STEPS);
  }
  return ordered;
}

/** The kernel trusts these sizes. */
function refuseMisshapen({ channels, table, head, bias }: FastState): void {
  const rows = table.byteLength / (3 * channels + TOTALS);
  const isWhole = Number.isInteger(rows) && rows >= RESERVED_ROWS.length;
  if (isWhole && channels % CHANNEL_STEP === 0 && head.length === SCOPE_COUNT * (channels + TOTALS) * bias.length)
    return;
  throw new InputError("The model's tables do not fit together. Train it again.");
}

export class FastNetwork {
  readonly reader: Reader;
  /** The number of outputs. */
  readonly width: number;
  private readonly network: number;
  private readonly outputsAt: number;
  private seen: Float32Array = new Float32Array();

  /** `readsStars` is for the built-in English network: see the kernel's stars.ts. */
  constructor(state: FastState, { readsStars = false } = {}) {
    refuseMisshapen(state);
    this.reader = new Reader(state.words, state.pieceLengths, state.spellOut, readsStars);
    this.width = state.bias.length;
    const padded = new Float32Array(Math.ceil(this.width / OUTPUT_GROUP) * OUTPUT_GROUP);
    padded.set(state.bias);
    const maxima = new Uint8Array(SCOPE_COUNT * state.channels);
    const lists = [state.table, orderedHead(state, padded.length), padded, maxima, padded].map(upload);
    this.outputsAt = lists[4];
    this.network = kernel.openNetwork(state.channels, lists[0], lists[1], lists[2], lists[3], this.outputsAt);
    freeWith(this, this.network, lists);
  }

  /** What `logits` wrote last. */
  private get outputs(): Float32Array {
    if (!this.seen.length) this.seen = viewAt(Float32Array, this.outputsAt, this.width);
    return this.seen;
  }

  /** The logits of the text that `reader` read last. Only the first `count` are worked out, once. */
  logits(count = this.width): Float32Array {
    kernel.writeLogits(this.network, count);
    return this.outputs;
  }

  /** The kernel's `classifyTexts`, for a network of the three polarities. */
  classify(language: number): number {
    return kernel.classifyTexts(this.network, this.reader.table, language);
  }

  /** The first `count` logits of each text of a batch, row-major. Only the rows of `language` mean anything. */
  logitsOfBatch(batch: TokenBuffer, language = ANY_LANGUAGE, count = this.width): Float32Array {
    const { address } = batchLogits.reserve(BATCH_TEXTS * count);
    kernel.writeLogitsOfTexts(this.network, this.reader.table, language, count, address);
    return batchLogits.view.subarray(0, batch.textCount * count);
  }

  /** Row-major. */
  logitsOf(texts: Texts): Float32Array {
    const logits = new Float32Array(texts.length * this.width);
    scanAll(texts, (batch, firstRow) => logits.set(this.logitsOfBatch(batch), firstRow * this.width));
    return logits;
  }
}
