import { readdir, rm } from "node:fs/promises";
import { constants, getPriority, setPriority } from "node:os";
import type { OnProgress } from "../../base/progress.ts";
import { analyze } from "../../commands/analyze.ts";
import { inspect } from "../../commands/inspect.ts";
import { withTables } from "../../io/table.ts";
import { classColors } from "../../report/kit/colors.ts";
import { filesOf, type Results, type Study } from "../../studies/study.ts";
import type { Preview } from "../shapes.ts";

const PREVIEW_LENGTH = 600;

export async function preview(study: Study): Promise<Preview> {
  const { input } = filesOf(study);
  const { format, columns, roles, sample, questions } = await inspect(input, study.settings);
  const chosen = {
    text: roles.text?.[0],
    time: roles.time?.[0],
    place: (roles.place ?? roles.country ?? roles.lat)?.[0],
  };
  return {
    // In JSON, the chosen field may lie below the columns.
    columns: [...new Set([...columns, ...Object.values(chosen)])].filter((name) => name !== undefined),
    chosen,
    rows: sample.map(({ text, time, place }) => ({ text: text.slice(0, PREVIEW_LENGTH), time, place })),
    isWorkbook: format === "xlsx",
    problem: questions[0]?.replace(`${input}: `, "").replace(input, study.name),
  };
}

export async function analyzeStudy(study: Study, onProgress: OnProgress): Promise<Results> {
  // This process takes every core, and must give way to the API.
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  const { input, results: output } = filesOf(study);
  const { by, ...settings } = study.settings;
  if (!study.results) await rm(output, { recursive: true, force: true });
  const geo = await withTables(input, settings, async ([table]) => table.hasPlaces);
  // The upload is the server's own copy, so replacing earlier results in it loses nothing.
  const options = { ...study.model, ...settings, by: by ? [by] : [], geo, replace: true, output, onProgress };
  const { rows, classes } = await analyze(input, options);
  const colorOf = classColors(classes);
  return {
    madeAt: new Date().toISOString(),
    scoredFile: (await readdir(output)).find((name) => /^scored\.\w+$/.test(name)) ?? "",
    read: rows.read,
    scored: rows.scored,
    classes: classes.map((label) => ({ label, color: colorOf(label) })),
    estimated: false,
  };
}
