// The built-in aspect model on SemEval-2014's test sets, and its speed on one thread.
import { join } from "node:path";
import { median } from "simple-statistics";
import { readDataSet } from "../../scripts/data-sets.ts";
import { evaluate } from "../../src/commands/evaluate.ts";
import { aspects } from "../../src/models/aspects/built-in.ts";
import type { Evaluation } from "../../src/training/outputs.ts";
import type { Bench } from "../harness.ts";

export const DOMAINS = ["restaurants", "laptops"];
const PASSES = 20;

export const semEvalFile = (bench: Bench, domain: string, part: string) =>
  join(bench.data, `semeval14-${domain}`, `${part}.jsonl`);

export function figuresOf(evaluation: Evaluation) {
  const { extraction, metrics } = evaluation as Required<Evaluation>;
  return {
    "extraction F1": 100 * extraction.terms.f1,
    "polarity accuracy": 100 * metrics.accuracy,
    "polarity macro-F1": 100 * metrics.macro.f1,
    "always the commonest": 100 * metrics.baseline.accuracy,
    "F1 of both": 100 * extraction.termsWithPolarity.f1,
  };
}

function sentencesPerSecond(texts: string[]): number {
  const started = performance.now();
  for (let pass = 0; pass < PASSES; pass++) for (const text of texts) aspects(text);
  return (1000 * PASSES * texts.length) / (performance.now() - started);
}

export async function run(bench: Bench): Promise<void> {
  for (const domain of DOMAINS) {
    const evaluation = await evaluate(semEvalFile(bench, domain, "test"));
    const texts = ["train", "test"].flatMap((part) => readDataSet(bench.data, `semeval14-${domain}/${part}`));
    const speeds = Array.from({ length: bench.repeats }, () => sentencesPerSecond(texts.map(({ text }) => text)));
    bench.record({ domain, ...figuresOf(evaluation), "sentences/s": median(speeds) });
  }
}
