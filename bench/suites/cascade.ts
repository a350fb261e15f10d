// `accurate` on the test sets, and its speed beside the transformers pipeline with the same encoder.
import { mean } from "simple-statistics";
import { readDataSet } from "../../scripts/data-sets.ts";
import { shortened } from "../../src/encoders/subwords.ts";
import { TRANSFORMERS } from "../../src/models/built-in/accurate-cost.ts";
import { openModel } from "../../src/scoring/open-model.ts";
import type { Bench } from "../harness.ts";
import { measurePolarity, polarityRows, umsabByLanguage } from "../polarity.ts";
import { THREADS, timePeer } from "../transformers-peer.ts";

const PEER_POSTS = 1000;

export async function run(bench: Bench): Promise<void> {
  const model = await openModel("accurate", { threads: THREADS });
  const english = ["tweeteval-sentiment", "dynasent"].map(
    (set) => [set, polarityRows(readDataSet(bench.data, `${set}/test`))] as const,
  );
  for (const [{ encoder }, sets] of [
    [TRANSFORMERS.english, english],
    [TRANSFORMERS.multilingual, umsabByLanguage(bench.data)],
  ] as const) {
    const texts = sets.flatMap(([, rows]) => rows.map(({ text }) => text));
    const sample = texts.filter((_, row) => row % Math.floor(texts.length / PEER_POSTS) === 0).map(shortened);
    // Neither side is timed while it loads. An untrained head costs the pipeline the same as a trained one.
    await model.predict(sample.slice(0, 50));
    const peer = timePeer(bench, "score", encoder.split("@")[0], { texts: sample, labels: [] });
    const started = performance.now();
    const recalls = [];
    for (const [set, rows] of sets) {
      const { recall, calibrationError = "" } = await measurePolarity(model, rows);
      bench.record({ set, rows: rows.length, "macro-recall": recall, "calibration error": calibrationError });
      recalls.push(recall);
    }
    const rate = texts.length / ((performance.now() - started) / 1000);
    bench.record({
      encoder: encoder.split("@")[0],
      "mean macro-recall": mean(recalls),
      "texts/s": rate,
      "times the pipeline": rate / (sample.length / peer.work),
    });
  }
}
