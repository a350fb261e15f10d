// Fine-tunes one lcf-atepc model on both SemEval-2014 training sets, and scores each test set. About eleven core-minutes.
import { join } from "node:path";
import { readDataSet } from "../../scripts/data-sets.ts";
import { evaluate } from "../../src/commands/evaluate.ts";
import { train } from "../../src/commands/train.ts";
import type { Bench } from "../harness.ts";
import { DOMAINS, figuresOf, semEvalFile } from "./aspects.ts";

export async function run(bench: Bench): Promise<void> {
  const texts = DOMAINS.flatMap((domain) => readDataSet(bench.data, `semeval14-${domain}/train`));
  const model = join(bench.scratch, "lcf-atepc.tm");
  const started = performance.now();
  await train(
    texts.map(({ text, aspects = [] }) => ({ text, aspects })),
    { recipe: "lcf-atepc", holdout: 0, output: model },
  );
  const seconds = (performance.now() - started) / 1000;
  for (const domain of DOMAINS) {
    const evaluation = await evaluate(semEvalFile(bench, domain, "test"), { model });
    bench.record({ domain, ...figuresOf(evaluation), "training, s": seconds });
  }
}
