// The hybrids that are measured on small sets, as the mean of five seeded splits. About half an hour; it resumes.
import { join } from "node:path";
import { mean, sampleStandardDeviation } from "simple-statistics";
import type { Metrics } from "../../src/evaluation/metrics.ts";
import type { Dataset } from "../../src/models/families/dataset.ts";
import { openLab } from "../../src/papers/lab.ts";
import { honestSplit, underRarestLabel, upToPerClass, withoutNeutral } from "../../src/papers/rows.ts";
import { positiveClass } from "../../src/papers/stages.ts";
import { loadData } from "../../src/training/load.ts";
import type { Bench } from "../harness.ts";

const SEEDS = [1, 2, 3, 4, 5];
const polar = (data: Dataset) => withoutNeutral(data) ?? data;
const STUDIES = [
  {
    set: "senwave-11",
    recipe: "mpo-birnn",
    rows: (data: Dataset, seed: number) => upToPerClass(underRarestLabel(data), 250, seed),
  },
  { set: "amazon-fine-food", recipe: "ecpa-rmdl", rows: polar },
  { set: "amazon-fasttext", recipe: "ecpa-rmdl", rows: polar },
];

function spread(runs: Metrics[], figure: (metrics: Metrics) => number): string {
  const percents = runs.map((metrics) => 100 * figure(metrics));
  return `${mean(percents).toFixed(1)} ± ${sampleStandardDeviation(percents).toFixed(1)}`;
}

export async function run(bench: Bench): Promise<void> {
  for (const { set, recipe, rows } of STUDIES) {
    const input = join(bench.data, set, "all.jsonl");
    const { data: all } = await loadData(input, {}, () => {});
    for (const name of ["logistic", recipe]) {
      const runs: Metrics[] = [];
      for (const seed of SEEDS) {
        const data = rows(all, seed);
        const setup = { paper: recipe, data, quick: false, seed, options: {}, note() {} };
        const lab = openLab(setup, join(bench.scratch, "hybrids"));
        runs.push((await lab.measure(name, name, honestSplit(data, 0.2, seed))).metrics);
      }
      const positive = all.targets.classes.includes("positive");
      bench.record({
        data: set,
        recipe: name,
        accuracy: spread(runs, ({ accuracy }) => accuracy),
        "macro F1": spread(runs, ({ macro }) => macro.f1),
        "F1 of positive": positive ? spread(runs, ({ classes, perClass }) => perClass[positiveClass(classes)].f1) : "",
        "accuracy by seed": runs.map(({ accuracy }) => (100 * accuracy).toFixed(1)).join(", "),
      });
    }
  }
}
