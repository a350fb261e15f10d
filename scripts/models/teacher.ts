// The teacher: all-MiniLM-L6-v2, fine-tuned on all the sets and then again on the hardest ones.

import { POLARITIES } from "../../src/base/polarity.ts";
import { Random } from "../../src/math/random.ts";
import { family } from "../../src/models/families/neural/finetune/family.ts";
import type { Corpus, Example } from "./corpus.ts";
import { polarityExamples, textInputs } from "./examples.ts";
import { EMOJI } from "./generated/emoji.ts";
import { keptStep, logProgress, stepFile } from "./steps.ts";

type TeacherState = Awaited<ReturnType<typeof family.fit>>["state"];

/** The most rows of each class that a pass takes from each set. */
const FIRST_PASS: Record<string, number> = {
  "tweeteval-sentiment": 16_000,
  "tweet-sentiment-extraction": 4000,
  goemotions: 2500,
  cebab: 1000,
  dynasent: 2000,
  "semeval14-laptops": 600,
  "semeval14-restaurants": 350,
};
const SECOND_PASS: Record<string, number> = {
  "tweeteval-sentiment": 7100,
  "tweet-sentiment-extraction": 700,
  cebab: 400,
  dynasent: 2000,
  "semeval14-laptops": 600,
  generated: 1200,
};

const TEXTS_PER_STEP = 20_000;
const FACES = [" :( ", " ", " :) "];

/** The encoder's vocabulary has no emoji, but it learns emoticons. Links and opening handles only cost it time. */
export function forTeacher(text: string): string {
  return text
    .replace(
      /\p{Extended_Pictographic}\p{Emoji_Modifier}?/gu,
      (emoji) => FACES[EMOJI.findIndex((group) => group.includes([...emoji][0]))] ?? " ",
    )
    .replace(/https?:\S+|^["\s]*(@\w+\s+)+|"/g, "")
    .replace(/@user/g, "user");
}

function draw(rows: readonly Example[], limits: Record<string, number>, seed: number): Example[] {
  const taken = new Map<string, number>();
  return new Random(seed).shuffle([...rows]).filter(({ source, label }) => {
    const count = taken.get(`${source} ${label}`) ?? 0;
    taken.set(`${source} ${label}`, count + 1);
    return count < (limits[source] ?? 0);
  });
}

function fineTune(name: string, rows: Example[], learningRate: number, threads: number, previous?: TeacherState) {
  return keptStep(name, async () => {
    const examples = polarityExamples(rows.map((row) => ({ ...row, text: forTeacher(row.text) })));
    const settings = family.settings.parse({ epochs: 1, learningRate, batchSize: 32, maxTokens: 96, layers: "all" });
    const checkpoint = stepFile(`${name}.checkpoint`);
    return (
      await family.fit(examples, settings, { seed: 1, threads, previous, checkpoint, onProgress: logProgress(name) })
    ).state;
  });
}

function firstPass({ training }: Corpus, threads: number): Promise<TeacherState> {
  return fineTune("teacher-1", draw(training, FIRST_PASS, 1), 1e-4, threads);
}

export async function teacherState(corpus: Corpus, generated: Example[], threads: number): Promise<TeacherState> {
  const rows = draw([...corpus.training, ...generated], SECOND_PASS, 2);
  return fineTune("teacher-2", rows, 6e-5, threads, await firstPass(corpus, threads));
}

/** Sets whose labels are noisy and that the teacher knows well. Its second opinion on their rows smooths the noise. */
const SECOND_OPINIONS = ["tweeteval-sentiment", "dynasent"];

/** The teacher's class probabilities, by text. */
export async function teacherLabels(
  corpus: Corpus,
  generated: Example[],
  threads: number,
): Promise<Map<string, Float32Array>> {
  const predictor = await family.open(await teacherState(corpus, generated, threads), { threads, precision: "int8" });
  const parts = {
    taught: corpus.unlabelled,
    "second-opinion": corpus.training.filter(({ source }) => SECOND_OPINIONS.includes(source)),
  };
  const width = POLARITIES.length;
  const taught = new Map<string, Float32Array>();
  for (const [part, rows] of Object.entries(parts)) {
    for (let first = 0; first < rows.length; first += TEXTS_PER_STEP) {
      const texts = rows.slice(first, first + TEXTS_PER_STEP).map(({ text }) => text);
      const values = await keptStep(`${part}-${first}`, () => predictor.predict(textInputs(texts.map(forTeacher))));
      for (const [row, text] of texts.entries()) taught.set(text, values.subarray(row * width, (row + 1) * width));
    }
  }
  return taught;
}
