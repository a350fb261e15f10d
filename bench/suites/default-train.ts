// `train` with no recipe, on the stratified 80/20 split that it makes itself.
import { join } from "node:path";
import { mean } from "simple-statistics";
import type { TrainResult } from "../../src/commands/train.ts";
import { type Bench, TONEMILL, timeProcess } from "../harness.ts";

const SETS = [
  { name: "COVIDSenti, three classes", file: "covidsenti/all", seeds: [1], flags: [] },
  { name: "COVIDSenti, two classes", file: "covidsenti/all", seeds: [1], flags: ["--label-map", "neutral="] },
  { name: "Sentiment140", file: "sentiment140/train", seeds: [1], flags: [] },
  { name: "Amazon reviews", file: "amazon-fasttext/all", seeds: [1, 2, 3, 4, 5], flags: [] },
];

export function run(bench: Bench): void {
  for (const { name, file, seeds, flags } of SETS) {
    const command = [...TONEMILL, "train", join(bench.data, `${file}.jsonl`), ...flags, "--json"];
    const runs = seeds.map((seed) => {
      const timing = timeProcess(bench, [...command, "--seed", `${seed}`, "-o", join(bench.scratch, "default.tm")]);
      return { ...timing, ...(JSON.parse(timing.stdout) as Required<TrainResult>) };
    });
    bench.record({
      data: name,
      chosen: [...new Set(runs.map(({ recipe }) => recipe.name))].join(", "),
      "accuracy, %": (100 * mean(runs.map(({ metrics }) => metrics.accuracy))).toFixed(2),
      "majority, %": 100 * mean(runs.map(({ metrics }) => metrics.baseline.accuracy)),
      "macro-F1": 100 * mean(runs.map(({ metrics }) => metrics.macro.f1)),
      seconds: mean(runs.map(({ seconds }) => seconds)),
      "peak MB": Math.max(...runs.map(({ peakMb }) => peakMb)),
    });
  }
}
