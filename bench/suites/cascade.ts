// The fine-tuned MiniLM teacher on TweetEval, alone and behind the built-in model. Without the teacher that
// `npm run models` keeps, this suite trains it first.
import { readDataSet } from "../../scripts/data-sets.ts";
import { loadCorpus } from "../../scripts/models/corpus.ts";
import { textInputs } from "../../scripts/models/examples.ts";
import { generatedExamples } from "../../scripts/models/generated/generate.ts";
import { forTeacher, teacherState } from "../../scripts/models/teacher.ts";
import { DEFAULT_ENCODER } from "../../src/encoders/pretrained.ts";
import { guessesFrom } from "../../src/evaluation/outcomes.ts";
import { cascade } from "../../src/models/built-in/cascade.ts";
import type { Model } from "../../src/models/contract.ts";
import { family } from "../../src/models/families/neural/finetune/family.ts";
import { openModel } from "../../src/scoring/open-model.ts";
import type { Bench } from "../harness.ts";
import { measurePolarity } from "../polarity.ts";
import { THREADS, timePeer } from "../transformers-peer.ts";

const PEER_POSTS = 2000;

export async function run(bench: Bench): Promise<void> {
  const fast = await openModel();
  const state = await teacherState(loadCorpus(bench.data), generatedExamples(), THREADS);
  const predictor = await family.open(state, { threads: THREADS, precision: "fp32" });
  let passedOn = 0;
  const teacher: Model = {
    info: { ...fast.info, name: "teacher" },
    native: true,
    async predict(texts) {
      passedOn = texts.length;
      const values = await predictor.predict(textInputs(texts.map(forTeacher)));
      return { values, labels: guessesFrom(values, fast.info.classes.length).labels };
    },
  };
  const rows = readDataSet(bench.data, "tweeteval-sentiment/test");
  // The encoder with an untrained head costs the pipeline the same as the fine-tuned one.
  const sample = rows
    .filter((_, row) => row % Math.floor(rows.length / PEER_POSTS) === 0)
    .map(({ text }) => forTeacher(text));
  const peerRate = sample.length / timePeer(bench, "score", DEFAULT_ENCODER, { texts: sample, labels: [] }).work;
  for (const model of [teacher, cascade("cascade", fast, teacher)]) {
    const started = performance.now();
    const { recall } = await measurePolarity(model, rows);
    const rate = rows.length / ((performance.now() - started) / 1000);
    bench.record({
      model: model.info.name,
      "macro-recall": recall,
      "% through the transformer": (100 * passedOn) / rows.length,
      "posts/s": rate,
      "times the pipeline": rate / peerRate,
    });
  }
}
