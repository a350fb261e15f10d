// Runs a teacher over many texts, keeping its answers as it goes.
import { existsSync } from "node:fs";
import { readModelFile } from "../../src/base/model-file.ts";
import { rowsToPredict } from "../../src/encoders/frozen.ts";
import { openPretrained } from "../../src/encoders/pretrained.ts";
import { shortened } from "../../src/encoders/subwords.ts";
import { transformer } from "../../src/encoders/transformer.ts";
import { tuned } from "../../src/encoders/tuning.ts";
import type { FinetuneState } from "../../src/models/families/neural/finetune/family.ts";
import { openNetwork } from "../../src/tensor/classifier.ts";
import type { Graph } from "../../src/tensor/graph.ts";
import { dense, maskedMean } from "../../src/tensor/layers.ts";
import { concat } from "../../src/tensor/ops/shape.ts";
import { keptStep, stepFile } from "./steps.ts";

const TEXTS_PER_STEP = 8000;

export interface Teacher extends Pick<FinetuneState, "classCount" | "multiLabel"> {
  name: string;
  /** Per text: the logits, and then the mean of its tokens' states. */
  run(texts: readonly string[]): Promise<Float32Array[]>;
}

/** The encoder is loaded only if there is something left to do. */
export function openTeacher(name: string, state: FinetuneState, threads: number): Teacher {
  const open = async () => {
    const encoder = tuned(await openPretrained(state.encoder), state.weights, state.words);
    const network = (graph: Graph) => {
      const states = transformer(graph, encoder, { precision: "int8" });
      const pooled = maskedMean(states, graph.input("mask", ["batch", "length"]));
      return concat([dense(pooled, "output", state.classCount), pooled]);
    };
    return { encoder, runner: await openNetwork(network, state.weights, { threads }) };
  };
  let opened: ReturnType<typeof open> | undefined;
  async function run(texts: readonly string[]) {
    opened ??= open();
    const { encoder, runner } = await opened;
    const values = await runner.run(
      rowsToPredict(encoder.subwords.clipped(texts.map(shortened), state.maxTokens), "int8"),
    );
    const width = values.length / texts.length;
    return texts.map((_, row) => values.subarray(row * width, (row + 1) * width));
  }
  return { name, classCount: state.classCount, multiLabel: state.multiLabel, run };
}

/** Answers are kept by text, so a change in the choice of texts costs only the new ones. */
async function keptAnswers(
  step: string,
  texts: readonly string[],
  answer: (texts: string[]) => Promise<Float32Array[]>,
) {
  const answers = new Map<string, Float32Array>();
  const add = (part: { texts: string[]; values: Float32Array }) => {
    const width = part.values.length / part.texts.length;
    for (const [row, text] of part.texts.entries())
      answers.set(text, part.values.subarray(row * width, (row + 1) * width));
  };
  let parts = 0;
  for (; existsSync(stepFile(`${step}-${parts}`)); parts++) add(readModelFile(stepFile(`${step}-${parts}`)));
  const missing = [...new Set(texts)].filter((text) => !answers.has(text));
  for (let first = 0; first < missing.length; first += TEXTS_PER_STEP) {
    console.error(`${step}: ${first} of ${missing.length}`);
    const some = missing.slice(first, first + TEXTS_PER_STEP);
    add(
      await keptStep(`${step}-${parts++}`, async () => {
        const rows = await answer(some);
        const values = new Float32Array(rows.length * rows[0].length);
        for (const [at, row] of rows.entries()) values.set(row, at * row.length);
        return { texts: some, values };
      }),
    );
  }
  return answers;
}

/** By text. */
export function teacherLogits({ name, classCount, run }: Teacher, texts: readonly string[]) {
  return keptAnswers(`logits-${name}`, texts, async (some) =>
    (await run(some)).map((row) => row.subarray(0, classCount)),
  );
}

/** By word: the logits and the state that the teacher gives it alone. The blank makes it a whole word to RoBERTa. */
export function wordStates({ name, run }: Teacher, words: readonly string[]) {
  return keptAnswers(`words-${name}`, words, (some) => run(some.map((word) => ` ${word}`)));
}
