import { escapeUTF8 } from "entities";
import type { Summary } from "../findings/summary-format.ts";

/** The whole of report.html: one file that needs no network. */
export async function renderReport(summary: Summary): Promise<string> {
  return `<!doctype html><pre>${escapeUTF8(JSON.stringify(summary, null, 2))}</pre>`;
}
