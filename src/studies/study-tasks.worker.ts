// The studies' heavy work, in a process of its own. Each task loads what it needs on first use.
import { InputError } from "../base/errors.ts";
import type { OnProgress } from "../base/progress.ts";
import { problemIn, type Study } from "./study.ts";
import { answerTasks } from "./task-process.ts";

function task<Job extends { study: Study }, Output>(
  load: () => Promise<(job: Job, on: OnProgress) => Promise<Output>>,
) {
  return async (job: Job, onProgress: OnProgress) =>
    (await load())(job, onProgress).catch((error: Error) => {
      const problem = problemIn(job.study, error);
      throw error instanceof InputError ? new InputError(problem.parts, problem) : new Error(problem.parts.join(""));
    });
}

const tasks = {
  preview: task(async () => (await import("./tasks/preview.ts")).preview),
  costs: task(async () => (await import("./tasks/costs.ts")).costs),
  analyze: task(async () => (await import("./tasks/analysis.ts")).analyzeStudy),
  findPosts: task(async () => (await import("./tasks/posts.ts")).findPosts),
  decidingWords: task(async () => (await import("./tasks/deciding-words.ts")).decidingWords),
  drawSample: task(async () => (await import("./tasks/labelling.ts")).drawSample),
  readSample: task(async () => (await import("./tasks/labelling.ts")).readSample),
  writeLabels: task(async () => (await import("./tasks/labelling.ts")).writeLabels),
  correctShares: task(async () => (await import("./tasks/correction.ts")).correctShares),
  adaptModel: task(async () => (await import("./tasks/adaptation.ts")).adaptModel),
};

export type StudyTasks = typeof tasks;

answerTasks(tasks);
