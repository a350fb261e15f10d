import { readFile } from "node:fs/promises";
import { readCodebook } from "../themes/codebook.ts";

/** An analysis of very few posts finds none, and writes only the header. */
export async function readFoundThemes(path: string) {
  return (await readFile(path, "utf8")).trim().includes("\n") ? readCodebook(path) : [];
}
