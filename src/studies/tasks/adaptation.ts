import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../base/errors.ts";
import { train } from "../../commands/train.ts";
import { LEAST_TO_ADAPT } from "../limits.ts";
import { type Adaptation, adaptedModelIn } from "../study.ts";
import { type OnSample, sampledRows } from "./labelling.ts";

const FOLDS = 5;

/** Cross-validation tests each label on a model that did not learn it. The model that is kept learns them all. */
export async function adaptModel({ folder, ...job }: OnSample & { folder: string }): Promise<Adaptation> {
  const rows = (await sampledRows(job)).flatMap(({ text, label }) => (label ? [{ text, label }] : []));
  if (rows.length < LEAST_TO_ADAPT) throw new InputError(`Adapting the model needs ${LEAST_TO_ADAPT} labels.`);
  const home = join(job.study.folder, folder);
  await mkdir(home);
  const { threads } = job.study.results.model;
  const { metrics, builtIn } = await train(rows, {
    from: "sentiment",
    folds: FOLDS,
    output: adaptedModelIn(home),
    threads,
  });
  if (!metrics || !builtIn?.difference)
    throw new InputError("Only labels of negative, neutral and positive can adapt the model.");
  return {
    folder,
    labels: rows.length,
    accuracy: metrics.accuracy,
    quickAccuracy: builtIn.metrics.accuracy,
    significant: builtIn.difference.significant,
  };
}
