// `summary.json` and `report.html`, and what they record of a run.
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { writeWhole } from "../base/whole-file.ts";
import type { RunFacts, Summary } from "../findings/summary-format.ts";
import { writeFailure } from "../io/output/target.ts";
import { inputName, type Table } from "../io/table.ts";
import type { ModelInfo } from "../models/contract.ts";
import type { Plan } from "./plan.ts";

export function findingsPaths(folder: string): string[] {
  return [join(folder, "summary.json"), join(folder, "report.html")];
}

/** Writes `summary.json` and `report.html`. */
export async function writeFindings(folder: string, summary: Summary): Promise<void> {
  const [summaryPath, reportPath] = findingsPaths(folder);
  const { renderReport } = await import("../report/report.ts");
  const report = await renderReport(summary);
  try {
    await writeWhole(summaryPath, `${JSON.stringify(summary, null, 2)}\n`);
    await writeWhole(reportPath, report);
  } catch (error) {
    throw writeFailure(folder, error);
  }
}

export function factsOf({ inputs }: Plan, { name, output, card }: ModelInfo): Pick<RunFacts, "columns" | "model"> {
  const { text, time, place, country, lat } = inputs[0].layout.roles;
  const columns = { text: text?.join(", "), time: time?.join(", "), place: (place ?? country ?? lat)?.join(", ") };
  return { columns, model: { name, output, card } };
}

export async function describeInputs(tables: Table[], signal?: AbortSignal): Promise<RunFacts["inputs"]> {
  const described = [];
  for (const { path, source } of tables) {
    const hash = source.size === undefined ? undefined : createHash("sha256");
    if (hash) await pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), hash, { signal });
    described.push({ name: basename(inputName(path)), sha256: hash?.digest("hex") });
  }
  return described;
}
