import { basename } from "node:path";
import type { AnalyzeOptions } from "./analyze.ts";

/** The options that bear on the result, in the order in which they are shown. */
// biome-ignore format: a table
const SHOWN = [
  "text", "time", "place", "lat", "lon", "id", "format", "encoding", "delimiter", "header", "sheet", "dateOrder",
  "timeZone", "model", "precision", "emotions", "aspects", "geo", "keywords", "exclude", "since", "until", "reposts",
  "dedupe", "by", "period", "minGroup", "examples", "labels", "seed", "to", "replace", "verbatim",
] as const satisfies (keyof AnalyzeOptions)[];
const PATHS = new Set(["model", "emotions", "aspects", "labels"]);

export const forShell = (word: string) => (/^[\w./:,=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** The command that gives the same result. Files lose their folders, since reports get forwarded. */
export function rerunCommand(command: string, inputs: readonly string[], options: AnalyzeOptions): string {
  const flags = SHOWN.flatMap((name) => {
    const value = options[name];
    const flag = name === "keywords" ? "keyword" : name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    if (value === false) return name === "header" || name === "reposts" ? [`--no-${flag}`] : [];
    if (value === true) return name === "reposts" ? [] : [`--${flag}`];
    const text = String(value ?? "");
    return text ? [`--${flag}`, PATHS.has(name) && !text.startsWith("hf:") ? basename(text) : text] : [];
  });
  return ["tonemill", command, ...inputs.map((path) => basename(path)), "-o", "out", ...flags].map(forShell).join(" ");
}
