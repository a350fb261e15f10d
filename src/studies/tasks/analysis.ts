import { readdir } from "node:fs/promises";
import { constants, getPriority, setPriority } from "node:os";
import { join } from "node:path";
import type { OnProgress } from "../../base/progress.ts";
import { analyze } from "../../commands/analyze.ts";
import { withTables } from "../../io/table.ts";
import { classColors } from "../../report/kit/colors.ts";
import { tableOptions } from "../../scoring/options.ts";
import { writeCodebook } from "../../themes/codebook.ts";
import { readFoundThemes } from "../found-themes.ts";
import { filesOf, type ModelChoice, type Results, type Study } from "../study.ts";

export interface AnalysisJob {
  study: Study;
  model: ModelChoice;
  /** A new one, inside the study's. */
  folder: string;
}

/** Each text column has themes of its own, but the app edits them as one list, since a codebook serves them all. */
async function gatherThemes(files: string[], output: string): Promise<void> {
  const lists = await Promise.all(
    files.filter((name) => name.startsWith("themes_")).map((name) => readFoundThemes(join(output, name))),
  );
  if (lists.length) await writeCodebook(join(output, "themes.csv"), lists.flat());
}

export async function analyzeStudy({ study, model, folder }: AnalysisJob, onProgress: OnProgress): Promise<Results> {
  // This process takes every core, and must give way to the API.
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  const { settings, adaptation, codebook } = study;
  const [{ input }, output] = [filesOf(study), join(study.folder, folder)];
  const table = await withTables(input, tableOptions(settings), ([first]) => first.settleDates().then(() => first));
  const edited = settings.themes && codebook && join(output, "themes.csv");
  if (edited) await writeCodebook(edited, codebook.rows);
  const { themeEncoder, ...scorer } = model;
  const themeCount = edited ? undefined : settings.themeCount;
  const themes = settings.themes ? { themes: edited || true, themeCount, themeEncoder } : { themeCount: undefined };
  // The upload is the server's own copy, so replacing earlier results in it loses nothing.
  const options = {
    ...scorer,
    ...settings,
    ...themes,
    model: model.model,
    geo: table.hasPlaces,
    replace: true,
    output,
    onProgress,
  };
  const { rows, classes, questions } = await analyze(input, options);
  const files = await readdir(output);
  await gatherThemes(files, output);
  const colorOf = classColors(classes);
  return {
    folder,
    madeAt: new Date().toISOString(),
    scoredFile: files.find((name) => /^scored\.\w+$/.test(name)) ?? "",
    read: rows.read,
    scored: rows.scored,
    classes: classes.map((label) => ({ label, color: colorOf(label) })),
    texts: questions?.map(({ column, rows }) => ({ column, scored: rows.scored })) ?? [
      { column: table.roles.text?.[0] ?? "", scored: rows.scored },
    ],
    sheet: table.source.workbook?.name,
    dateOrder: table.layout.dateOrder,
    settings,
    model,
    adaptation: settings.model === "adapted" ? adaptation : undefined,
  };
}
