// The helper process. Each task loads what it needs on first use.
import { dirname, sep } from "node:path";
import { InputError } from "../base/errors.ts";
import type { OnProgress } from "../base/progress.ts";
import { openScorer, type Scorer, type ScorerChoice } from "../scoring/scorer.ts";
import { filesOf, type Study } from "../studies/study.ts";
import type { Answer, Call } from "./helper.ts";
import { answer } from "./scoring.ts";
import type { PostQuery } from "./shapes.ts";

const scorers = new Map<string, Scorer>();

async function scorerFor(choice: ScorerChoice): Promise<Scorer> {
  const key = JSON.stringify(choice);
  const scorer = scorers.get(key) ?? (await openScorer(choice));
  scorers.set(key, scorer);
  return scorer;
}

/** Messages name the study's files, but not where the server keeps them. */
function onStudy<Input extends Study, Output>(task: (study: Input, onProgress: OnProgress) => Promise<Output>) {
  return (study: Input, onProgress: OnProgress) =>
    task(study, onProgress).catch((error: Error) => {
      const { input, results } = filesOf(study);
      for (const folder of [dirname(input), results, study.folder])
        error.message = error.message.replaceAll(folder + sep, "");
      throw error;
    });
}

const analysis = () => import("./tasks/analysis.ts");
const labelling = () => import("./tasks/labelling.ts");

const tasks = {
  async describeModel(choice: ScorerChoice) {
    const { info, native } = await scorerFor(choice);
    return { info, native };
  },
  score: async ({ choice, batch, body }: { choice: ScorerChoice; batch: boolean; body: Uint8Array }) =>
    answer(await scorerFor(choice), batch, body),
  preview: onStudy(async (study) => (await analysis()).preview(study)),
  analyze: onStudy(async (study, onProgress) => (await analysis()).analyzeStudy(study, onProgress)),
  findPosts: onStudy(async (study: Study & { query: PostQuery }) =>
    (await import("./tasks/posts.ts")).findPosts(study, study.query, () =>
      scorerFor({ ...study.model, emotions: false, aspects: false }),
    ),
  ),
  drawSample: onStudy(async (study: Study & { size: number }) => (await labelling()).drawSample(study, study.size)),
  readSample: onStudy(async (study) => (await labelling()).readSample(study)),
  writeLabels: onStudy(async (study) => (await labelling()).writeLabels(study)),
  correctShares: onStudy(async (study) => (await labelling()).correctShares(study)),
};

export type Tasks = typeof tasks;

const send = (message: Answer) => process.connected && process.send?.(message);

process.on("message", ({ id, task, input }: Call) => {
  tasks[task](input as never, (progress) => send({ id, progress })).then(
    (result) => send({ id, result }),
    (error: Error) => send({ id, error: error.message, isInput: error instanceof InputError }),
  );
});
// It lives and dies with the server. Ctrl+C reaches both, and is for the server to handle.
process.on("disconnect", () => process.exit());
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
