// The labels given in the app. They are kept apart from the sample, so that saving one is a small write.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { writeWhole } from "../base/whole-file.ts";
import { filesOf, STUDY_VERSION, type Study } from "../studies/study.ts";

/** For each row of the sample: null until it is labelled, and empty when it was skipped. */
export type Answers = Record<string, string | null>;

export async function readAnswers(study: Study): Promise<Answers> {
  const path = filesOf(study).answers;
  return existsSync(path) ? JSON.parse(await readFile(path, "utf8")).labels : {};
}

export function writeAnswers(study: Study, labels: Answers): Promise<void> {
  return writeWhole(filesOf(study).answers, JSON.stringify({ version: STUDY_VERSION, labels }));
}
