import { clearLine, cursorTo } from "node:readline";
import { requireDependency } from "../base/package.ts";
import type { OnProgress } from "../base/progress.ts";

const BAR_WIDTH = 24;
const REDRAW_MS = 100;

/** Users' text may hold escape sequences, which a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "");
}

/** Writes a result to standard output. */
export function print(text: string): void {
  console.log(printable(text));
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

/** Writes a message to standard error. */
export function tell(text: string): void {
  if (process.stderr.isTTY) eraseLine();
  console.error(printable(text));
}

/** Chinese characters and emoji take two columns. The library is slow to load, and plain letters do not need it. */
function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : requireDependency("string-width").default(text);
}

/** Lines up rows in columns. Cells that start with a digit are set to the right. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map((cell) => printable(cell).replace(/\s+/g, " ")));
  const widths = cells[0]?.map((_, column) => Math.max(...cells.map((row) => widthOf(row[column] ?? "")))) ?? [];
  const numeric = widths.map(
    (_, column) => column > 0 && cells.slice(1).every((row) => /^(-?\d|-?$)/.test(row[column] ?? "")),
  );
  const pad = (cell: string, column: number) => {
    const room = " ".repeat(widths[column] - widthOf(cell));
    return numeric[column] ? room + cell : cell + room;
  };
  return cells.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

function eraseLine(): void {
  cursorTo(process.stderr, 0);
  clearLine(process.stderr, 0);
}

/** Shows a progress bar on a terminal while `work` runs. A pipe gets none. */
export async function withProgress<T>(work: (onProgress?: OnProgress) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return work();
  let drawnAt = Date.now();
  try {
    return await work(({ stage, done, total, detail = "" }) => {
      if (Date.now() - drawnAt < REDRAW_MS) return;
      drawnAt = Date.now();
      const share = Math.min(1, done / (total || 1));
      const bar = "█".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
      const amount = total ? `${bar} ${Math.floor(share * 100)}%` : done.toLocaleString("en");
      eraseLine();
      process.stderr.write(printable(`${stage} ${amount} ${detail}`).slice(0, (process.stderr.columns || 80) - 1));
    });
  } finally {
    eraseLine();
  }
}
